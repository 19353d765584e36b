//! One test in one configuration, once its compile is over. It needs neither the source nor the toolchain.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::compile::request::Artifact;
use crate::ctest::Acceptance;
use crate::plan::{Expectations, Target};
use crate::process::{Invocation, Leftovers};
use crate::scratch::Folder;
use crate::suite::allow::Allowed;
use crate::suite::directives::Launch;
use crate::suite::{Kind, Test};
use crate::verdict::Finding;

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
    #[serde(default)]
    pub allow: Allowed,
    /// The description of each defect that it names.
    #[serde(default)]
    pub defects: BTreeMap<String, String>,
    /// What the compiler printed.
    pub output: String,
    /// Whether it is a program that may hold cases of a framework.
    #[serde(default)]
    pub may_have_cases: bool,
}

impl Case {
    /// The case before any compile. Its finding is `Runnable` if nothing is wrong so far.
    pub fn new(target: &Target, test: &Test) -> Self {
        let (directives, manifest) = (test.directives.as_ref().ok(), &target.suite.manifest);
        let named = directives.iter().flat_map(|directives| &directives.defects);
        let describe = |id: &String| Some((id.clone(), manifest.defects.get(id)?.trim().into()));
        Self {
            test: test.name.clone(),
            kind: test.kind,
            finding: test.directives.as_ref().map_or_else(Finding::no_verdict, |_| Finding::Runnable),
            expectations: target.expectations(test),
            launch: Launch::default(),
            timeout: directives.and_then(|directives| directives.timeout),
            suite_timeout: manifest.timeout,
            retries: directives.and_then(|directives| directives.retries),
            allow: target.allowed(test),
            defects: named.filter_map(|defect| describe(&defect.id)).collect(),
            output: String::new(),
            may_have_cases: target.may_have_cases(test),
        }
    }
}

/// A test that others built.
pub struct Foreign {
    pub command: Invocation,
    pub acceptance: Acceptance,
    pub leftovers: Leftovers,
}

pub struct Prepared {
    pub case: Case,
    pub artifacts: Vec<Artifact>,
    /// Files that the test expects in its working folder.
    pub data: Vec<Artifact>,
    /// For a `.sh.cpp` test, with the folder that it works in.
    pub script: Option<(Invocation, Folder)>,
    pub foreign: Option<Foreign>,
    /// The program again with source lines, once a fault has called for it.
    pub with_line_information: OnceLock<Option<Vec<Artifact>>>,
    /// Why a compiler ran, if one did.
    pub rebuilt: Option<String>,
    /// What each compile shortcut answered.
    pub shortcuts: Vec<String>,
}

impl From<Case> for Prepared {
    fn from(case: Case) -> Self {
        Self {
            case,
            artifacts: Vec::new(),
            data: Vec::new(),
            script: None,
            foreign: None,
            with_line_information: OnceLock::new(),
            rebuilt: None,
            shortcuts: Vec::new(),
        }
    }
}
