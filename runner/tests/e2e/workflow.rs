//! The steps of the GitHub and GitLab files under ci/, run here in order. Each job gets a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::workspace::{PASSES, Workspace, repository};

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

fn copy_tree(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from).into_iter().flatten().filter(|entry| !entry.file_type().is_dir()) {
        let target = to.join(entry.path().strip_prefix(from).unwrap());
        fs::create_dir_all(target.parent().unwrap()).unwrap();
        // Links, because the program is large.
        let _ = fs::remove_file(&target);
        std::os::unix::fs::symlink(entry.path().canonicalize().unwrap(), target).unwrap();
    }
}

struct Pipeline {
    files: Workspace,
    definition: Value,
    log: String,
    jobs_started: usize,
}

impl Pipeline {
    fn new(file: &str, workflows: &str) -> Self {
        let files = Workspace::empty();
        files.write("checkout/suites/own/suite.toml", "name = 'own'");
        files.write("checkout/suites/own/passes.pass.cpp", PASSES);
        files.write("checkout/toolchains.toml", format!("[default]\nnvcc.host = 'gcc-12'\n{BROKEN_PROFILE}"));
        files.write("checkout/ci/matrix.toml", format!("[workflow]\n{workflows}"));
        let definition = serde_yaml::from_str(&fs::read_to_string(repository(file)).unwrap()).unwrap();
        Self { files, definition, log: String::new(), jobs_started: 0 }
    }

    /// What the `program` job would leave.
    fn provide_program(&self, folder: &str) {
        self.files
            .write_script(&format!("{folder}/cudatest"), &format!("exec {:?} \"$@\"", env!("CARGO_BIN_EXE_cudatest")));
    }

    fn new_folder(&mut self) -> std::path::PathBuf {
        self.jobs_started += 1;
        let folder = self.files.path(format!("job-{}", self.jobs_started));
        fs::create_dir(&folder).unwrap();
        folder
    }

    fn shell(&mut self, script: &str, folder: &Path, variables: &[(String, String)]) -> i32 {
        let mut bash = Command::new("bash");
        bash.args(["-eo", "pipefail", "-c", script]).current_dir(folder).envs(variables.iter().cloned());
        let output = bash.env("CUDATEST_CACHE_DIR", self.files.path("cache")).output().unwrap();
        self.log += &String::from_utf8_lossy(&[output.stdout, output.stderr].concat());
        output.status.code().unwrap()
    }

    /// Returns the exit code of the step that failed, or 0.
    fn github_job(&mut self, name: &str, matrix: &Value) -> i32 {
        let fill = |value: &Value| {
            let keys = matrix.as_object().unwrap().iter();
            let text = keys.fold(value.as_str().unwrap().to_owned(), |text, (key, value)| {
                text.replace(&format!("${{{{ matrix.{key} }}}}"), value.as_str().unwrap())
            });
            if text.starts_with("${{ github.event_name == 'pull_request'") { "pull_request".into() } else { text }
        };
        let (folder, mut code) = (self.new_folder(), 0);
        for step in self.definition["jobs"][name]["steps"].as_array().unwrap().clone() {
            if code != 0 && step["if"] != "${{ always() }}" {
                continue;
            }
            let input = |key: &str| fill(&step["with"][key]);
            let artifacts = self.files.path("artifacts");
            match step["uses"].as_str().map(|action| action.split('@').next().unwrap()) {
                Some("actions/checkout") => copy_tree(&self.files.path("checkout"), &folder),
                Some("actions/upload-artifact") => {
                    copy_tree(&folder.join(input("path")), &artifacts.join(input("name")))
                }
                Some("actions/download-artifact") => {
                    let key = if step["with"]["name"].is_null() { "pattern" } else { "name" };
                    let glob = globset::Glob::new(&input(key)).unwrap().compile_matcher();
                    for artifact in
                        fs::read_dir(&artifacts).unwrap().flatten().filter(|entry| glob.is_match(entry.file_name()))
                    {
                        copy_tree(&artifact.path(), &folder.join(input("path")));
                    }
                }
                Some(other) => panic!("no stand-in for {other}"),
                None => {
                    let own =
                        step["env"].as_object().into_iter().flatten().map(|(key, value)| (key.clone(), fill(value)));
                    let files = ["GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY"]
                        .map(|key| (key.into(), self.files.path(key).display().to_string()));
                    let variables: Vec<_> =
                        own.chain(files).chain([("GITHUB_ACTIONS".into(), "true".into())]).collect();
                    code = self.shell(step["run"].as_str().unwrap(), &folder, &variables);
                }
            }
        }
        code
    }

    /// Returns the report's exit code. A job whose name holds `lost` gets no runner.
    fn github(&mut self, lost: Option<&str>) -> i32 {
        self.provide_program("artifacts/cudatest-amd64");
        assert_eq!(self.github_job("plan", &json!({})), 0, "{}", self.log);
        let matrices: Value =
            serde_json::from_str(self.files.read("GITHUB_OUTPUT").strip_prefix("matrices=").unwrap()).unwrap();
        for stage in ["build", "test"] {
            for entry in matrices[stage]["include"].as_array().unwrap() {
                if lost.is_none_or(|lost| !entry["name"].as_str().unwrap().contains(lost)) {
                    assert_eq!(self.github_job(stage, entry), 0, "{}", self.log);
                }
            }
        }
        self.log.clear();
        self.github_job("report", &json!({}))
    }

    fn gitlab_job(&mut self, name: &str, variables: &[(&str, &str)]) -> i32 {
        let (folder, job) = (self.new_folder(), self.definition[name].clone());
        if job["variables"]["GIT_STRATEGY"] != "empty" {
            copy_tree(&self.files.path("checkout"), &folder);
        }
        copy_tree(&self.files.path("artifacts"), &folder);
        let workflow = self.definition["variables"]["WORKFLOW"].as_str().unwrap();
        let variables: Vec<_> = variables
            .iter()
            .chain(&[("WORKFLOW", workflow)])
            .map(|(key, value)| (key.to_string(), value.to_string()))
            .collect();
        let lines: Vec<&str> = job["script"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let code = self.shell(&lines.join("\n"), &folder, &variables);
        for path in job["artifacts"]["paths"].as_array().unwrap().iter().map(|path| path.as_str().unwrap()) {
            copy_tree(&folder.join(path), &self.files.path("artifacts").join(path));
        }
        code
    }

    #[track_caller]
    fn assert_junit_has_every_configuration(&self) {
        let junit = self.files.read("artifacts/report/junit.xml");
        for config in ["nvrtc-13.0_c++17_sm90", "nvrtc-13.0_c++20_sm90", "nvcc-13.0_gcc-12_c++17_sm90"] {
            assert!(junit.contains(config), "{config} is not in {junit}");
        }
    }
}

#[test]
fn github_is_green_when_every_job_ran() {
    let mut pipeline = Pipeline::new("ci/github-workflow.yml", &format!("pull_request = [{SOUND}]"));
    assert_eq!(pipeline.github(None), 0, "{}", pipeline.log);
    pipeline.assert_junit_has_every_configuration();
    assert!(pipeline.files.read("GITHUB_STEP_SUMMARY").contains("emulator"));
}

#[test]
fn github_names_a_job_without_a_runner_and_one_whose_build_broke() {
    let rows = format!("pull_request = [{BROKEN}, {{ job = 'test', compiler = 'nvrtc', gpu = 'h100' }}]");
    let mut pipeline = Pipeline::new("ci/github-workflow.yml", &rows);
    assert_eq!(pipeline.github(Some("h100")), 3, "{}", pipeline.log);
    for words in ["::error", "sm90_amd64_h100", "never ran", "--no-such-flag"] {
        assert!(pipeline.log.contains(words), "{words} is not in {}", pipeline.log);
    }
}

#[test]
fn github_is_red_under_an_override() {
    let rows = format!("pull_request = [{BROKEN}]\noverride = [{{ job = 'build', compiler = 'nvrtc' }}]");
    let mut pipeline = Pipeline::new("ci/github-workflow.yml", &rows);
    assert_eq!(pipeline.github(None), 3, "{}", pipeline.log);
    assert!(pipeline.log.contains("override") && !pipeline.log.contains("broken"), "{}", pipeline.log);
}

#[test]
#[ignore = "needs jq"]
fn gitlab_is_green_only_once_every_job_ran() {
    let mut pipeline = Pipeline::new("ci/gitlab-ci.yml", &format!("pull_request = [{SOUND}]"));
    pipeline.provide_program("artifacts/bin");
    assert_eq!(pipeline.gitlab_job("plan", &[]), 0, "{}", pipeline.log);
    let total = pipeline.definition["build"]["parallel"].as_u64().unwrap();
    for index in 1..=total {
        pipeline.gitlab_job("build", &[("CI_NODE_INDEX", &index.to_string()), ("CI_NODE_TOTAL", &total.to_string())]);
    }
    assert_eq!(pipeline.gitlab_job("report", &[]), 3, "{}", pipeline.log);
    for entry in pipeline.definition["test"]["parallel"]["matrix"].as_array().unwrap().clone() {
        pipeline.gitlab_job("test", &[("GPU", entry["GPU"].as_str().unwrap())]);
    }
    assert_eq!(pipeline.gitlab_job("report", &[]), 0, "{}", pipeline.log);
    pipeline.assert_junit_has_every_configuration();
}
