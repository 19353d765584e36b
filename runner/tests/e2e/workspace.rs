//! A temporary folder with its own cache, in which the real program runs.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;

pub const PASSES: &str = "int main(int, char**) { return 0; }\n";
pub const FAILS: &str = "int main(int, char**) { return 1; }\n";
pub const HANGS: &str = "int main(int, char**) { for (volatile int spin = 1; spin;) {} return 0; }\n";

pub const NVCC: &str = "--compiler nvcc --ctk 13.0";
pub const CLANG: &str = "--compiler clang-cuda --ctk 12.6 --host clang-19";
pub const NVRTC: &str = "--compiler nvrtc --ctk 13.0";

pub struct Workspace(tempfile::TempDir);

pub struct Outcome {
    pub code: i32,
    /// Standard output, then standard error.
    pub text: String,
    /// The result lines of the JSON, by test.
    pub results: BTreeMap<String, Value>,
    pub events: Vec<Value>,
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Workspace {
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a suite in the folder `suite`. It holds `files`, and has a plain `suite.toml` unless they give one.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let workspace = Self::empty();
        workspace.write("suite/suite.toml", "name = \"suite\"\n");
        files.iter().for_each(|(name, content)| workspace.write(format!("suite/{name}"), content));
        workspace
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn write_script(&self, name: &str, body: &str) {
        use std::os::unix::fs::PermissionsExt;
        self.write(name, format!("#!/bin/bash\n{body}\n"));
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `line` is split as a shell would. `run`, `build` and `list` also write `results.jsonl`, unless told otherwise,
    /// and `run` uses the emulator.
    pub fn command(&self, line: &str) -> Command {
        let mut words = shlex::split(line).unwrap();
        let arguments = words.split_off(words.iter().position(|word| word == "--").unwrap_or(words.len()));
        let lacks = |option: &str| !words.iter().any(|word| word == option);
        let mut command = Command::new(env!("CARGO_BIN_EXE_cudatest"));
        command.args(&words).current_dir(self.path("")).env("CUDATEST_CACHE_DIR", self.path("cache"));
        if ["run", "build", "list"].contains(&words[0].as_str()) && lacks("--json") {
            command.args(["--json", "results.jsonl"]);
        }
        if words[0] == "run" && lacks("--device") {
            command.args(["--device", "emulator"]);
        }
        command.args(arguments).env_remove("GITHUB_ACTIONS");
        command
    }

    pub fn cudatest(&self, line: &str) -> Outcome {
        self.finish(&mut self.command(line))
    }

    /// The folder of a toolchain, which is installed if need be.
    pub fn installed(&self, name: &str) -> PathBuf {
        let outcome = self.cudatest(&format!("toolchain install {name}"));
        outcome.text.lines().find_map(|line| line.split_once(" is in ")).expect(&outcome.text).1.into()
    }

    pub fn finish(&self, command: &mut Command) -> Outcome {
        let _ = fs::remove_file(self.path("results.jsonl"));
        self.outcome(command.output().unwrap())
    }

    pub fn outcome(&self, output: Output) -> Outcome {
        let json = fs::read_to_string(self.path("results.jsonl")).unwrap_or_default();
        let events: Vec<Value> = json.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let results =
            events.iter().filter_map(|event| Some((event.get("test")?.as_str()?.into(), event.clone()))).collect();
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into();
        Outcome { code: output.status.code().unwrap_or(-1), text, results, events }
    }
}

impl Outcome {
    #[track_caller]
    pub fn field(&self, test: &str, key: &str) -> &str {
        let result = self.results.get(test).unwrap_or_else(|| panic!("no result for {test}:\n{}", self.text));
        result[key].as_str().unwrap_or_default()
    }

    /// Asserts a test's status, and that its message holds `words`.
    #[track_caller]
    pub fn has(&self, test: &str, status: &str, words: &str) -> &Self {
        let found = (self.field(test, "status"), self.field(test, "message"));
        assert!(
            found.0 == status && found.1.contains(words),
            "{test}: {found:?}, expected {status} with {words:?}\n{}",
            self.results[test]
        );
        self
    }

    #[track_caller]
    pub fn exits(&self, code: i32, words: &str) -> &Self {
        assert!(
            self.code == code && self.text.contains(words),
            "exit code {}, expected {code} with {words:?}:\n{}",
            self.code,
            self.text
        );
        self
    }

    pub fn cached(&self, test: &str) -> bool {
        self.results[test]["cached"] == true
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < Duration::from_secs(600), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
