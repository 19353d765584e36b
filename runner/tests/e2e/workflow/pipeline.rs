//! Plays a CI engine for a small project that is not cudatest. Each job gets a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use super::BROKEN_PROFILE;
use crate::workspace::{PASSES, Workspace, repository};

pub type Variables = BTreeMap<String, String>;

pub struct Pipeline {
    pub files: Workspace,
    pub definition: Value,
    pub log: String,
    jobs_started: usize,
}

pub fn copy_tree(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().flatten().filter(|entry| !entry.file_type().is_dir()) {
        let target = if entry.depth() == 0 { to.into() } else { to.join(entry.path().strip_prefix(from).unwrap()) };
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        fs::copy(entry.path(), target).unwrap();
    }
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().into_iter().flatten().map(|item| item.as_str().unwrap()).collect()
}

impl Pipeline {
    pub fn new(file: &str, workflows: &str) -> Self {
        let files = Workspace::empty();
        files.write("checkout/tests/suite.toml", "name = 'own'");
        files.write("checkout/tests/passes.pass.cpp", PASSES);
        files.write("checkout/toolchains.toml", format!("[default]\nnvcc.host = 'gcc-12'\n{BROKEN_PROFILE}"));
        files.write("checkout/ci/matrix.toml", format!("[workflow]\n{workflows}"));
        let definition = serde_yaml::from_str(&fs::read_to_string(repository(file)).unwrap()).unwrap();
        Self { files, definition, log: String::new(), jobs_started: 0 }
    }

    /// A script that stands for the program. It keeps to this machine's toolchains, so that no job installs its own.
    pub fn write_program(&self, path: &str) {
        let home = match std::env::var("CUDATEST_HOME") {
            Ok(home) => format!("export CUDATEST_HOME={home:?}"),
            Err(_) => "unset CUDATEST_HOME".into(),
        };
        self.files.write_script(path, &format!("{home}\nexec {:?} \"$@\"", env!("CARGO_BIN_EXE_cudatest")));
    }

    /// A wheel with that script, laid out as maturin does it.
    pub fn wheel(&self) -> String {
        let (name, info) = ("cudatest-0-py3-none-any.whl", "cudatest-0.dist-info");
        self.write_program("wheel/cudatest-0.data/scripts/cudatest");
        self.files.write(format!("wheel/{info}/METADATA"), "Metadata-Version: 2.1\nName: cudatest\nVersion: 0\n");
        self.files
            .write(format!("wheel/{info}/WHEEL"), "Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: py3-none-any\n");
        self.files.write(format!("wheel/{info}/RECORD"), "");
        let mut zip = Command::new("python3");
        zip.args(["-m", "zipfile", "--create", name, "cudatest-0.data", info]).current_dir(self.files.path("wheel"));
        assert!(zip.status().unwrap().success());
        self.files.path("wheel").join(name).display().to_string()
    }

    pub fn new_folder(&mut self) -> PathBuf {
        self.jobs_started += 1;
        let folder = self.files.path(format!("job-{}", self.jobs_started));
        fs::create_dir(&folder).unwrap();
        folder
    }

    pub fn shell(&mut self, script: &str, folder: &Path, variables: &Variables) -> i32 {
        let mut bash = Command::new("bash");
        bash.args(["-eo", "pipefail", "-c", script]).current_dir(folder);
        bash.env("CUDATEST_CACHE_DIR", self.files.path("cache"))
            .env("PIP_NO_INDEX", "1")
            .env("PIP_DISABLE_PIP_VERSION_CHECK", "1");
        let output = bash.envs(variables).output().unwrap();
        self.log += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
        output.status.code().unwrap()
    }

    #[track_caller]
    pub fn assert_logs(&self, words: &str) {
        assert!(self.log.contains(words), "{words} is not in {}", self.log);
    }
}
