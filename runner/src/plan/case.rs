//! One test in one configuration, once its compile is over. It needs neither the source nor the toolchain.

use cudatest_report::event::Device;
use serde::{Deserialize, Serialize};

use crate::compile::request::Artifact;
use crate::process::Invocation;
use crate::scratch::Folder;
use crate::suite::Kind;
use crate::suite::directives::Launch;
use crate::verdict::{Expectation, Finding};

/// Archives store it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Case {
    pub test: String,
    pub kind: Kind,
    pub finding: Finding,
    pub expectations: Expectations,
    pub launch: Launch,
    /// The test's own.
    pub timeout: Option<f64>,
    pub suite_timeout: Option<f64>,
    pub retries: Option<u32>,
    /// What the compiler printed.
    pub output: String,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Expectations {
    pub gpu: Expectation,
    pub emulator: Expectation,
    pub no_device: Expectation,
}

impl Expectations {
    /// `None` asks on behalf of a build, which serves whichever device the test applies to.
    pub fn on(&self, device: Option<Device>) -> &Expectation {
        match device {
            Some(Device::Gpu) => &self.gpu,
            Some(Device::Emulator) => &self.emulator,
            Some(Device::None) => &self.no_device,
            None => [&self.gpu, &self.emulator, &self.no_device]
                .into_iter()
                .find(|on| on.unsupported.is_none())
                .unwrap_or(&self.gpu),
        }
    }
}

pub struct Prepared {
    pub case: Case,
    pub artifacts: Vec<Artifact>,
    /// Files that the test expects in its working folder.
    pub data: Vec<Artifact>,
    /// For a `.sh.cpp` test, with the folder that it works in.
    pub script: Option<(Invocation, Folder)>,
    /// Why a compiler ran, if one did.
    pub rebuilt: Option<String>,
}

impl From<Case> for Prepared {
    fn from(case: Case) -> Self {
        Self { case, artifacts: Vec::new(), data: Vec::new(), script: None, rebuilt: None }
    }
}
