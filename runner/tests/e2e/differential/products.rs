//! What a build of a suite says and makes, read from its results and its archive.

use std::collections::{BTreeMap, HashMap};
use std::fs::File;

use object::{Object, ObjectSection};
use regex::Regex;
use serde_json::Value;

use crate::workspace::{Outcome, Workspace};

/// Host code and data, and the device code that a program carries. The symbols name temporary files.
const SECTIONS: [&str; 5] = [".text", ".rodata", ".data", ".init_array", ".nv_fatbin"];

pub struct Products {
    pub outcome: Outcome,
    /// By test, then by the name of the file or of the program's section.
    code: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
}

impl Products {
    /// Builds the workspace's suite.
    pub fn build(workspace: &Workspace, options: &str) -> Self {
        let outcome = workspace.cudatest(&format!("build suite --archive built.tar {options}"));
        let mut archive = tar::Archive::new(File::open(workspace.path("built.tar")).expect(&outcome.text));
        let (mut files, mut manifest) = (HashMap::new(), Value::Null);
        for member in archive.entries().unwrap().map(Result::unwrap) {
            match member.path().unwrap().to_string_lossy().into_owned().split_once('/') {
                Some(("files", hash)) => drop(files.insert(hash.to_string(), zstd::decode_all(member).unwrap())),
                Some(("manifest", _)) => manifest = serde_json::from_slice(&zstd::decode_all(member).unwrap()).unwrap(),
                _ => {}
            }
        }
        let text = |value: &Value| value.as_str().unwrap().to_string();
        let mut code = BTreeMap::new();
        for case in manifest["sections"][0]["cases"].as_array().expect(&outcome.text) {
            let artifacts = case["artifacts"].as_array().unwrap().iter();
            let parts = artifacts.flat_map(|file| parts(text(&file["name"]), &files[&text(&file["hash"])]));
            code.insert(text(&case["case"]["test"]), parts.collect());
        }
        Self { outcome, code }
    }

    /// Each answer of a shortcut, for all tests.
    pub fn shortcuts(&self) -> impl Iterator<Item = &str> {
        let lists = self.outcome.results.values().filter_map(|result| result["shortcuts"].as_array());
        lists.flatten().map(|answer| answer.as_str().unwrap())
    }

    #[track_caller]
    pub fn assert_same_as(&self, plain: &Self, when: &str) {
        assert!(plain.shortcuts().next().is_none() && plain.code.values().any(|parts| !parts.is_empty()), "{when}");
        assert!(self.code.keys().eq(plain.code.keys()), "{when}: the tests differ");
        let scratch = Regex::new(r"cudatest-\w{6}/(\d+-)?").unwrap();
        for (test, parts) in &plain.code {
            let place = format!("{when}: {test}, with {}", self.outcome.results[test]["shortcuts"]);
            for key in ["status", "message", "output"] {
                let [fast, plain] = [self, plain].map(|build| scratch.replace_all(build.outcome.field(test, key), ""));
                assert!(fast == plain, "{place}: its {key} is\n{fast}\nand plainly\n{plain}");
            }
            assert!(self.code[test].keys().eq(parts.keys()), "{place}: the products differ");
            for (name, content) in parts {
                assert!(self.code[test][name] == *content, "{place}: {name} differs");
            }
        }
    }
}

fn parts(name: String, file: &[u8]) -> Vec<(String, Vec<u8>)> {
    if name != "program" {
        return vec![(name, file.into())];
    }
    let program = object::File::parse(file).unwrap();
    SECTIONS.map(|name| (name.into(), program.section_by_name(name).unwrap().data().unwrap().into())).into()
}
