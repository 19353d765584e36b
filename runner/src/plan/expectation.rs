//! A test's conditional directives, settled for one configuration. Archives store them.

use cudatest_report::event::Device;
use serde::{Deserialize, Serialize};

use crate::suite::Directives;
use crate::suite::directives::Symptom;
use crate::suite::features::FeatureSet;

/// For one device.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expectation {
    /// The reason, if the test does not apply.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unsupported: Option<String>,
    /// The `XFAIL` expression that holds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub xfail: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub defects: Vec<(String, Symptom)>,
}

impl Expectation {
    pub fn of(directives: &Directives, features: &impl FeatureSet) -> Self {
        let missing = directives.requires.iter().find(|needed| !needed.holds(features));
        let excluding = directives.unsupported.iter().find(|excluded| excluded.holds(features));
        let defects = directives.defects.iter().filter(|defect| defect.when.holds(features));
        Self {
            unsupported: missing
                .map(|needed| format!("requires {needed}"))
                .or(excluding.map(|excluded| format!("unsupported with {excluded}"))),
            xfail: directives.xfail.iter().find(|failing| failing.holds(features)).map(ToString::to_string),
            defects: defects.map(|defect| (defect.id.clone(), defect.mode)).collect(),
        }
    }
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
