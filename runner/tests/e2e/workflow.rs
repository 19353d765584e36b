//! The CI templates, run here in a project of their own.

mod github;
mod gitlab;
mod pipeline;

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::Value;

use crate::workspace::{Workspace, repository};

pub const BROKEN_PROFILE: &str = "[profile.broken]\nnvcc = ['--no-such-flag']\nnvrtc = ['--no-such-flag']\n";
const SOUND: &str = "{ job = 'test', compiler = 'nvrtc', std = [17, 20], gpu = 'emulator' }, { job = 'build' }";
const BROKEN: &str = "{ job = 'test', compiler = 'nvrtc', profile = 'broken', gpu = 'emulator' }";

/// The status of each test in each configuration. That of a run replaces that of its build.
pub fn statuses(events: &[Value]) -> BTreeMap<(String, String), String> {
    let text = |event: &Value, key: &str| event[key].as_str().unwrap().to_owned();
    let mut results: Vec<&Value> = events.iter().filter(|event| event.get("test").is_some()).collect();
    results.sort_by_key(|result| result["status"] != "built");
    results.into_iter().map(|result| ((text(result, "config"), text(result, "test")), text(result, "status"))).collect()
}

/// Those of `SOUND`.
#[track_caller]
fn assert_has_every_configuration(junit: &str) {
    for config in ["nvrtc-13.0_c++17_sm90", "nvrtc-13.0_c++20_sm90", "nvcc-13.0_gcc-12_c++17_sm90"] {
        assert!(junit.contains(config), "{config} is not in {junit}");
    }
}

#[test]
#[ignore = "needs Python and binutils"]
fn the_wheels_glibc_check_reaches_the_embedded_libraries() {
    let check = |glibc: &str| {
        let mut script = Command::new(repository("ci/check-glibc.py"));
        Workspace::empty().finish(script.args([glibc, env!("CARGO_BIN_EXE_cudatest")]))
    };
    check("9.0").exits(0, "the program: runs with");
    let too_old = check("2.2");
    let refused_libraries = too_old
        .exits(1, "")
        .text
        .lines()
        .filter(|line| line.starts_with("the library") && line.contains("needs GLIBC_"));
    assert_eq!(refused_libraries.count(), 2, "{}", too_old.text);
}
