//! The steps of ci/github-workflow.yml and of action.yml.

use std::fs;
use std::path::Path;

use regex::{Captures, Regex};
use serde_json::{Value, json};

use super::pipeline::{Pipeline, Variables, copy_tree};
use super::{BROKEN, SOUND};
use crate::workspace::{FAILS, repository};

const WORKFLOW: &str = "ci/github-workflow.yml";

impl Pipeline {
    /// Replaces each `${{ }}` with the value that `context` gives its first word. Any other stands for itself.
    fn fill(&self, text: &Value, context: &Value) -> String {
        let value = |found: &Captures| {
            let outputs = fs::read_to_string(self.files.path("GITHUB_OUTPUT")).unwrap_or_default();
            let key = found[1].strip_prefix("steps.").and_then(|name| name.rsplit('.').next());
            let output = key.and_then(|key| outputs.lines().rev().find_map(|line| line.strip_prefix(key)));
            output
                .or(found[1].split('.').fold(context, |value, key| &value[key]).as_str())
                .unwrap_or(&found[1])
                .to_owned()
        };
        Regex::new(r"\$\{\{ (\S+).*? \}\}").unwrap().replace_all(text.as_str().unwrap(), value).into()
    }

    /// Returns the exit code of the step that failed, or 0. A cache is found by its exact key.
    fn github_steps(&mut self, steps: &Value, folder: &Path, mut context: Value) -> i32 {
        let temp = self.files.path("runner-temp");
        let _ = fs::remove_dir_all(&temp);
        (context["runner"], context["github"]) = (json!({"temp": temp}), json!({"event_name": "pull_request"}));
        let (mut code, mut to_cache) = (0, Vec::new());
        for step in steps.as_array().unwrap() {
            if code != 0 && step["if"] != "${{ always() }}" {
                continue;
            }
            let input = |key: &str| self.fill(&step["with"][key], &context);
            let artifacts = self.files.path("artifacts");
            match step["uses"].as_str().map(|action| action.split('@').next().unwrap()) {
                Some("actions/checkout") => copy_tree(&self.files.path("checkout"), folder),
                Some("actions/cache") => {
                    let stored = self.files.path("caches").join(blake3::hash(input("key").as_bytes()).to_string());
                    copy_tree(&stored, &folder.join(input("path")));
                    to_cache.push((folder.join(input("path")), stored));
                }
                Some("actions/upload-artifact") => {
                    copy_tree(&folder.join(input("path")), &artifacts.join(input("name")))
                }
                Some("actions/download-artifact") => {
                    let key = if step["with"]["name"].is_null() { "pattern" } else { "name" };
                    let glob = globset::Glob::new(&input(key)).unwrap().compile_matcher();
                    let found =
                        fs::read_dir(&artifacts).unwrap().flatten().filter(|entry| glob.is_match(entry.file_name()));
                    found.for_each(|artifact| copy_tree(&artifact.path(), &folder.join(input("path"))));
                }
                Some(other) => panic!("no stand-in for {other}"),
                None => {
                    let own = [&self.definition["env"], &step["env"]].into_iter().flat_map(Value::as_object).flatten();
                    let mut variables: Variables =
                        own.map(|(key, value)| (key.clone(), self.fill(value, &context))).collect();
                    for file in ["GITHUB_OUTPUT", "GITHUB_STEP_SUMMARY", "GITHUB_PATH", "GITHUB_ENV"] {
                        variables.insert(file.into(), self.files.path(file).display().to_string());
                    }
                    variables.extend([
                        ("GITHUB_ACTIONS".into(), "true".into()),
                        ("RUNNER_TEMP".into(), temp.display().to_string()),
                    ]);
                    code = self.shell(step["run"].as_str().unwrap(), folder, &variables);
                }
            }
        }
        to_cache.iter().for_each(|(path, stored)| copy_tree(path, stored));
        code
    }

    fn github_job(&mut self, name: &str, context: Value) -> i32 {
        let (steps, folder) = (self.definition["jobs"][name]["steps"].clone(), self.new_folder());
        self.github_steps(&steps, &folder, context)
    }

    /// All jobs after `program`. Returns the report's exit code. A job whose name holds `lost` gets no runner.
    fn github(&mut self, lost: Option<&str>) -> i32 {
        assert_eq!(self.github_job("plan", json!({})), 0, "{}", self.log);
        let output = self.files.read("GITHUB_OUTPUT");
        let matrices: Value = serde_json::from_str(output.rsplit("matrices=").next().unwrap()).unwrap();
        for stage in ["build", "test"] {
            for entry in matrices[stage]["include"].as_array().unwrap() {
                if lost.is_none_or(|lost| !entry["name"].as_str().unwrap().contains(lost)) {
                    assert_eq!(self.github_job(stage, json!({"matrix": entry})), 0, "{}", self.log);
                }
            }
        }
        self.log.clear();
        self.github_job("report", json!({}))
    }
}

fn with_program(workflows: &str) -> Pipeline {
    let pipeline = Pipeline::new(WORKFLOW, workflows);
    pipeline.write_program("artifacts/cudatest-amd64/cudatest");
    pipeline
}

#[test]
#[ignore = "needs pip"]
fn github_is_green_in_another_project_until_a_test_fails() {
    let mut pipeline = Pipeline::new(WORKFLOW, &format!("pull_request = [{SOUND}]"));
    let program = |source: &str| json!({"matrix": {"cpu": "amd64"}, "vars": {"CUDATEST_SOURCE": source}});
    assert_ne!(pipeline.github_job("program", program("")), 0);
    pipeline.assert_logs("CUDATEST_SOURCE: set it to");
    assert_eq!(pipeline.github_job("program", program(&pipeline.wheel())), 0, "{}", pipeline.log);
    assert_eq!(pipeline.github(None), 0, "{}", pipeline.log);
    super::assert_has_every_configuration(&pipeline.files.read("artifacts/report/junit.xml"));

    pipeline.files.write("checkout/tests/fails.pass.cpp", FAILS);
    assert_eq!(pipeline.github(None), 1, "{}", pipeline.log);
    pipeline.assert_logs("::error");
    let summary = pipeline.files.read("GITHUB_STEP_SUMMARY");
    assert!(summary.contains("fails.pass.cpp") && summary.contains("Cache: 3 hits"), "{summary}");
}

#[test]
fn github_names_a_job_without_a_runner_and_one_whose_build_broke() {
    let mut pipeline =
        with_program(&format!("pull_request = [{BROKEN}, {{ job = 'test', compiler = 'nvrtc', gpu = 'h100' }}]"));
    assert_eq!(pipeline.github(Some("h100")), 3, "{}", pipeline.log);
    ["::error", "sm90_amd64_h100", "never ran", "--no-such-flag"].iter().for_each(|words| pipeline.assert_logs(words));
}

#[test]
fn github_is_red_under_an_override() {
    let mut pipeline =
        with_program(&format!("pull_request = [{BROKEN}]\noverride = [{{ job = 'build', compiler = 'nvrtc' }}]"));
    assert_eq!(pipeline.github(None), 3, "{}", pipeline.log);
    assert!(pipeline.log.contains("override") && !pipeline.log.contains("broken"), "{}", pipeline.log);
}

#[test]
#[ignore = "needs pip"]
fn the_action_installs_once_and_then_a_failing_test_fails_the_step() {
    let mut pipeline = Pipeline::new("action.yml", "");
    pipeline.files.write("checkout/tests/fails.pass.cpp", FAILS);
    let (steps, folder) = (pipeline.definition["runs"]["steps"].clone(), pipeline.files.path("checkout"));
    let context = json!({"inputs": {"source": pipeline.wheel()}});
    for _ in 0..2 {
        assert_eq!(pipeline.github_steps(&steps, &folder, context.clone()), 0, "{}", pipeline.log);
    }
    assert_eq!(pipeline.log.matches("Successfully installed").count(), 1, "{}", pipeline.log);
    let step = "set -a; . ../GITHUB_ENV; PATH=$(tail -n 1 ../GITHUB_PATH):$PATH; cudatest run --compiler nvrtc --device emulator";
    assert_eq!(pipeline.shell(step, &folder, &Variables::new()), 1, "{}", pipeline.log);
    pipeline.assert_logs("1 pass, 1 fail");
    assert!(pipeline.files.path("runner-temp/cudatest/builds").exists());
}

#[test]
fn no_action_is_of_the_node_20_generation() {
    let first_on_node_24 = [("checkout", 5), ("cache", 5), ("upload-artifact", 6), ("download-artifact", 7)];
    let action = Regex::new(r"uses: actions/(\S+)@v(\d+)").unwrap();
    for file in [WORKFLOW, "action.yml", ".github/workflows/release.yml"] {
        let text = fs::read_to_string(repository(file)).unwrap();
        for used in action.captures_iter(&text) {
            let (_, first) = first_on_node_24.iter().find(|(name, _)| *name == &used[1]).expect("a known action");
            assert!(used[2].parse::<u32>().unwrap() >= *first, "{file}: {}", &used[0]);
        }
    }
}
