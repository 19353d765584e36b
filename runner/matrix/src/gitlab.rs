//! A workflow as a GitLab child pipeline, with one GitLab job for each of ours. JSON is valid YAML.
//!
//! GitLab takes 100 MB of artifacts from a job, so no job here leaves more than one archive.

use std::collections::BTreeSet;

use cudatest_report::event::Device;
use serde_json::{Map, Value, json};

use crate::{Cpu, Error, Job, Kind, Workflow};

/// Holds all that the jobs write, apart from the project's own files.
const FOLDER: &str = ".cudatest";
/// The same as in ci/gitlab-ci.yml, whose job fills the cache for this one. A test holds the two together.
const INSTALL: &str = r#"if [ "$(cat .cudatest/program/source 2>/dev/null)" != "${CUDATEST_SOURCE:?set it to a wheel or a git URL of cudatest}" ]; then
  rm -rf .cudatest/program
  python3 -m pip install --target .cudatest/program "$CUDATEST_SOURCE"
  echo "$CUDATEST_SOURCE" > .cudatest/program/source
fi
"#;
/// Each JUnit file stays under 25 MB, and GitLab reads 100 MB of them from a job. Failures are in the first.
const JUNIT_FILES: [&str; 3] = ["junit.xml", "junit.part2.xml", "junit.part3.xml"];

pub fn pipeline(workflow: &Workflow) -> Result<Value, Error> {
    let settings = &workflow.gitlab;
    let quote = |word: &str| shlex::try_quote(word).map(String::from).map_err(|error| Error::Usage(error.to_string()));
    let (matrix, name) = (quote(&workflow.file.to_string_lossy())?, quote(&workflow.name)?);
    let program = format!("{FOLDER}/program/bin/cudatest");
    let mut jobs = Map::new();

    let cpus: BTreeSet<Cpu> = workflow.jobs.iter().map(|job| job.cpu).chain([Cpu::Amd64]).collect();
    for cpu in cpus {
        let job = json!({
            "stage": "program",
            "tags": settings.tags(cpu),
            "cache": {"key": format!("cudatest-program-{cpu}"), "paths": [format!("{FOLDER}/program")]},
            "variables": {"MATURIN_PEP517_ARGS": "--zig --compatibility manylinux_2_28"},
            "script": [INSTALL],
            "artifacts": {"paths": [format!("{FOLDER}/program")], "expire_in": "3 days"},
        });
        jobs.insert(program_job(cpu), job);
    }

    let is_needed = |build: &Job| workflow.jobs.iter().any(|test| test.needs.as_ref() == Some(&build.id));
    for job in &workflow.jobs {
        let archive = format!("{FOLDER}/archives/{}.tar", job.needs.as_ref().unwrap_or(&job.id));
        let options = format!("--matrix {matrix} --job {0} --json {FOLDER}/results/{0}.jsonl", job.id);
        let mut paths = vec![format!("{FOLDER}/results")];
        let command = match job.device {
            Some(device) => {
                format!("test -e {archive} && {program} run {options} --archive {archive} --device {}", device.name())
            }
            None if is_needed(job) => {
                paths.push(archive.clone());
                format!("{program} build {options} --archive {archive}")
            }
            None => format!("{program} build {options}"),
        };
        let on_gpu = || settings.gpu.iter().map(|tag| job.fill(tag)).collect();
        let needs: Vec<_> = [program_job(job.cpu)].into_iter().chain(job.needs.clone()).collect();
        let mut entry = json!({
            "stage": job.kind.to_string(),
            "tags": if job.device == Some(Device::Gpu) { on_gpu() } else { settings.tags(job.cpu).to_vec() },
            "needs": needs,
            // The report gives the verdict, and names each cause once.
            "script": [format!("{command} || echo \"ended with exit code $?\"")],
            "artifacts": {"when": "always", "paths": paths, "expire_in": "3 days"},
        });
        if job.kind == Kind::Build {
            entry["cache"] =
                json!({"key": job.id, "paths": [format!("{FOLDER}/toolchains"), format!("{FOLDER}/builds")]});
        }
        jobs.insert(job.id.clone(), entry);
    }

    // A test job hands on the results of its build, so the report need not download any archive.
    let last_jobs = workflow.jobs.iter().filter(|job| !is_needed(job)).map(|job| job.id.clone());
    let outputs =
        format!("--junit {FOLDER}/report/junit.xml --junit-max-cases 1000000 --html {FOLDER}/report/report.html");
    let report = json!({
        "stage": "report",
        "when": "always",
        "tags": settings.tags(Cpu::Amd64),
        "dependencies": last_jobs.chain([program_job(Cpu::Amd64)]).collect::<Vec<_>>(),
        "script": [
            format!("mkdir -p {FOLDER}/results"),
            format!("{program} matrix {name} --matrix {matrix} --format json > {FOLDER}/plan.json"),
            format!("{program} report {FOLDER}/results --expect {FOLDER}/plan.json {outputs}"),
        ],
        "artifacts": {
            "when": "always",
            "paths": [format!("{FOLDER}/report")],
            "reports": {"junit": JUNIT_FILES.map(|file| format!("{FOLDER}/report/{file}"))},
        },
    });
    jobs.insert("report".into(), report);

    let in_project = |name| format!("$CI_PROJECT_DIR/{FOLDER}/{name}");
    jobs.insert(
        "variables".into(),
        json!({"CUDATEST_HOME": in_project("toolchains"), "CUDATEST_CACHE_DIR": in_project("builds")}),
    );
    jobs.insert("stages".into(), json!(["program", "build", "test", "report"]));
    jobs.insert("default".into(), json!({"image": settings.image, "interruptible": true}));
    // Without this, the child of a merge request's pipeline would have no jobs.
    jobs.insert("workflow".into(), json!({"rules": [{"when": "always"}]}));
    Ok(jobs.into())
}

fn program_job(cpu: Cpu) -> String {
    format!("program_{cpu}")
}
