//! The jobs of ci/gitlab-ci.yml, and of the child pipeline that it writes.

use serde_json::Value;

use super::SOUND;
use super::pipeline::{Pipeline, Variables, copy_tree, strings};
use crate::workspace::FAILS;

const FILE: &str = "ci/gitlab-ci.yml";

impl Pipeline {
    /// `all` is the pipeline that the job is of.
    fn gitlab_job(&mut self, all: &Value, name: &str, source: &str) -> i32 {
        let (folder, job) = (self.new_folder(), &all[name]);
        let stored = |kind: &str, key: &str| self.files.path(kind).join(key);
        let (artifacts, cache) =
            (stored("artifacts", name), stored("caches", job["cache"]["key"].as_str().unwrap_or("none")));
        let earlier = [strings(&job["needs"]), strings(&job["dependencies"])].concat();
        let inputs = earlier.into_iter().map(|earlier| stored("artifacts", earlier));
        inputs.chain([self.files.path("checkout"), cache.clone()]).for_each(|input| copy_tree(&input, &folder));

        let own = [&all["variables"], &job["variables"]].into_iter().flat_map(Value::as_object).flatten();
        let expand = |value: &Value| value.as_str().unwrap().replace("$CI_PROJECT_DIR", folder.to_str().unwrap());
        let mut variables: Variables = own.map(|(key, value)| (key.clone(), expand(value))).collect();
        variables.extend([("CUDATEST_SOURCE".into(), source.into()), ("CI_PIPELINE_SOURCE".into(), "push".into())]);
        let code = self.shell(&strings(&job["script"]).join("\n"), &folder, &variables);
        for (kind, store) in [("artifacts", artifacts), ("cache", cache)] {
            strings(&job[kind]["paths"]).into_iter().for_each(|path| copy_tree(&folder.join(path), &store.join(path)));
        }
        code
    }

    fn gitlab_stages(&mut self, child: &Value, stages: &[&str], source: &str) {
        for stage in stages {
            for (name, _) in child.as_object().unwrap().iter().filter(|(_, job)| job["stage"] == *stage) {
                assert_eq!(self.gitlab_job(child, name, source), 0, "{}", self.log);
            }
        }
    }
}

#[test]
fn the_file_sets_nothing_of_the_pipeline_that_includes_it() {
    let definition = Pipeline::new(FILE, "").definition;
    let mut keys = Vec::from_iter(definition.as_object().unwrap().keys());
    keys.sort();
    assert_eq!(keys, [".cudatest", "cudatest", "cudatest-plan"]);
}

#[test]
#[ignore = "needs pip"]
fn gitlab_is_green_only_once_every_job_ran_and_no_test_fails() {
    let mut pipeline = Pipeline::new(FILE, &format!("pull_request = [{SOUND}]"));
    let (parent, source) = (pipeline.definition.clone(), &pipeline.wheel());
    assert_eq!(pipeline.gitlab_job(&parent, "cudatest-plan", source), 0, "{}", pipeline.log);
    let file = parent["cudatest"]["trigger"]["include"][0]["artifact"].as_str().unwrap();
    let child: Value = serde_yaml::from_str(&pipeline.files.read(&format!("artifacts/cudatest-plan/{file}"))).unwrap();
    assert_eq!(child["program_amd64"]["script"][0], parent["cudatest-plan"]["script"][0]);

    pipeline.gitlab_stages(&child, &["program", "build"], source);
    assert_eq!(pipeline.gitlab_job(&child, "report", source), 3, "{}", pipeline.log);
    pipeline.gitlab_stages(&child, &["test"], source);
    assert_eq!(pipeline.gitlab_job(&child, "report", source), 0, "{}", pipeline.log);
    assert_eq!(pipeline.log.matches("Successfully installed").count(), 1, "{}", pipeline.log);
    let junit_files = strings(&child["report"]["artifacts"]["reports"]["junit"]);
    super::assert_has_every_configuration(&pipeline.files.read(&format!("artifacts/report/{}", junit_files[0])));

    // GitLab takes 100 MB from a job. A JUnit file has up to 25 MB, and shards make an archive as small as need be.
    assert!(junit_files.len() < 4 && junit_files.iter().all(|file| !file.contains('*')));
    for job in std::fs::read_dir(pipeline.files.path("artifacts")).unwrap().flatten() {
        assert!(job.path().join(".cudatest/archives").read_dir().into_iter().flatten().count() <= 1, "{job:?}");
    }

    pipeline.files.write("checkout/tests/fails.pass.cpp", FAILS);
    pipeline.gitlab_stages(&child, &["build", "test"], source);
    assert_eq!(pipeline.gitlab_job(&child, "report", source), 1, "{}", pipeline.log);
    pipeline.assert_logs("Cache: 3 hits");
}
