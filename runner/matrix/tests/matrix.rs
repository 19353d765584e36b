//! Planning, with nothing installed.

use std::collections::BTreeSet;
use std::path::Path;

use cudatest_matrix::command::{Format, render};
use cudatest_matrix::{Error, Job, Matrix, Workflow, is_job_of, is_test_of};
use cudatest_toolchain::Catalog;
use serde_json::Value;

fn project_matrix(path: &str) -> Matrix {
    Matrix::load(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../ci").join(path), &Catalog::built_in()).unwrap()
}

fn load(text: &str) -> Result<Matrix, Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("matrix.toml");
    std::fs::write(&path, text).unwrap();
    Matrix::load(&path, &Catalog::built_in())
}

fn workflow(rows: &str) -> Workflow {
    load(&format!("[workflow]\nw = [{rows}]")).unwrap().workflow("w").unwrap()
}

fn ids(workflow: &Workflow) -> Vec<&str> {
    workflow.jobs.iter().map(|job| job.id.as_str()).collect()
}

/// Whether a job is the one on a line of a recorded run, where `-` leaves the SM open.
fn is_recorded(job: &Job, line: &[&str]) -> bool {
    let &[ctk, compiler, host, std, kind, cpu, gpu, sm] = line else { panic!("bad line {line:?}") };
    let axes = &job.combination;
    [ctk, compiler, std, kind, cpu]
        == [&axes.ctk, axes.compiler.name(), &axes.std.to_string(), &job.kind.to_string(), &job.cpu.to_string()]
        && (compiler == "nvrtc" || axes.host.as_deref() == Some(host))
        && job.gpu.as_deref().unwrap_or("-") == gpu
        && (sm == "-" || axes.sms.to_string() == sm)
}

#[test]
fn the_examples_expand_to_exactly_the_recorded_gcc_and_clang_jobs() {
    for (file, name, recorded, count) in [
        ("cccl.toml", "pull_request", include_str!("ci-jobs/cccl-pull-request.tsv"), 93),
        ("cccl.toml", "nightly", include_str!("ci-jobs/cccl-nightly.tsv"), 30),
        ("nvbench.toml", "pull_request", include_str!("ci-jobs/nvbench-pull-request.tsv"), 21),
    ] {
        let jobs = project_matrix(&format!("examples/{file}")).workflow(name).unwrap().jobs;
        let mut lines: Vec<Vec<&str>> = recorded.lines().skip(1).map(|line| line.split('\t').collect()).collect();
        lines.retain(|line| line[2].starts_with("gcc") || line[2].starts_with("clang"));
        assert_eq!(lines.len(), count);
        for line in &lines {
            assert!(jobs.iter().any(|job| is_recorded(job, line)), "{file} {name} lacks {line:?}");
        }
        // CCCL compiles with NVRTC inside the test job; here that is a build job too.
        for job in jobs.iter().filter(|job| !job.id.starts_with("build_nvrtc")) {
            assert!(lines.iter().any(|line| is_recorded(job, line)), "{file} {name} adds {}", job.id);
        }
    }
}

#[test]
fn the_projects_own_matrix_drops_nothing() {
    for name in ["pull_request", "nightly"] {
        assert_eq!(project_matrix("matrix.toml").workflow(name).unwrap().dropped, [""; 0]);
    }
}

#[test]
fn a_gpu_implies_its_sm_and_identical_builds_merge() {
    let workflow =
        workflow(r#"{ job = "test", gpu = ["l4", "rtx4090"] }, { job = "build", host = "g++-13", sm = 89 }"#);
    let build = "build_nvcc-13.0_gcc-13_c++17_sm89_amd64";
    let tests = ["test_nvcc-13.0_gcc-13_c++17_sm89_amd64_l4", "test_nvcc-13.0_gcc-13_c++17_sm89_amd64_rtx4090"];
    assert_eq!(ids(&workflow), [build, tests[0], tests[1]]);
    assert!(workflow.jobs[1..].iter().all(|job| job.needs.as_deref() == Some(build)));
}

#[test]
fn rows_that_differ_only_in_how_they_run_share_their_builds() {
    let row = "job = 'test', compiler = 'nvrtc', gpu = 'h100', suite = 'atomics', shards = 2";
    let workflow = workflow(&format!("{{ {row} }}, {{ {row}, repeat = 5, wrapper = ['./a b', './a-b'] }}"));
    let ids = ids(&workflow);
    assert_eq!(ids.len(), 2 + 2 * 3);
    assert_eq!(ids[0], "build_nvrtc-13.0_c++17_sm90_amd64_suite-atomics_shard-1of2");
    assert!(ids[4].starts_with("test_nvrtc-13.0_c++17_sm90_amd64_suite-atomics_shard-1of2_h100_repeat-5_wrapper-a-b."));
    assert!(is_test_of(ids[4], ids[0]) && !is_test_of(ids[4], ids[1]));
    assert!(!is_test_of(ids[4], "build_nvrtc-13.0_c++17_sm90_amd64"));
}

#[test]
fn code_that_a_gpu_cannot_run_is_dropped_with_its_place() {
    let workflow = workflow(r#"{ job = "test", gpu = "h100", sm = [80, "80-virtual"] }"#);
    assert_eq!(ids(&workflow)[1..], ["test_nvcc-13.0_gcc-13_c++17_sm80v_amd64_h100"]);
    assert!(workflow.dropped[0].ends_with("matrix.toml:2: the h100 is sm_90 and cannot run code for sm 80"));
}

#[test]
fn excluding_a_test_leaves_no_build_for_it() {
    let matrix =
        load("[[exclude]]\ngpu = 't4'\n[[workflow.w]]\njob = 'test'\ncompiler = 'nvrtc'\ngpu = ['t4', 'emulator']");
    let expected = ["build_nvrtc-13.0_c++17_sm90_amd64", "test_nvrtc-13.0_c++17_sm90_amd64_emulator"];
    assert_eq!(ids(&matrix.unwrap().workflow("w").unwrap()), expected);
}

#[test]
fn an_override_replaces_every_workflow_and_marks_the_plan() {
    let matrix =
        load("\u{feff}[workflow]\r\nw = [{ job = 'build' }]\r\noverride = [{ job = 'build', std = 20 }]\r\n").unwrap();
    let workflow = matrix.workflow("w").unwrap();
    assert_eq!(ids(&workflow), ["build_nvcc-13.0_gcc-13_c++20_sm90_amd64"]);
    let plan: cudatest_report::Expected = serde_json::from_str(&render(&workflow, Format::Json).unwrap()).unwrap();
    assert!(plan.overridden);
    assert_eq!(plan, workflow.expected());
    assert!(matrix.workflow("nightly").is_err());
}

#[test]
fn one_job_comes_with_its_build() {
    let matrix = load("[workflow]\nw = [{ job = 'test', std = 'all', gpu = ['h100', 'h200'] }]").unwrap();
    let id = "test_nvcc-13.0_gcc-13_c++20_sm90_amd64_h200";
    assert_eq!(ids(&matrix.job(id).unwrap()), ["build_nvcc-13.0_gcc-13_c++20_sm90_amd64", id]);
    assert!(is_job_of(id, "nvcc-13.0_gcc-13_c++20_sm90"));
    assert!(is_job_of(id, "nvcc-13.0_gcc-13_c++20_sm90_libcudacxx-3.1.0"));
    assert!(!is_job_of(id, "nvcc-13.0_gcc-13_c++17_sm90"));
    assert!(!is_job_of(id, "nvcc-13.0_gcc-13_c++20_sm90_debug"));
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (row, cause) in [
        ("job = 'build', host = 'msvc-14.39'", "MSVC is not supported"),
        ("job = 'build', compiler = 'nvrtc', host = 'msvc-14.39'", "MSVC is not supported"),
        ("job = 'build', host = 'intel-2023.2.0'", "Intel's compiler is not supported"),
        ("job = 'build', os = 'windows'", "Windows is not supported"),
        ("job = 'build', ctk = 12.6", "in quotes"),
        ("job = 'build', ctk = '12.7'", "unknown toolkit `12.7`"),
        ("job = 'build', std = []", "an empty list"),
        ("job = 'build', sm = 'native'", "not a GPU architecture"),
        ("job = 'build', hots = 'gcc-9'", "unknown field `hots`"),
        ("job = 'build', ctk = '12.0', host = 'gcc-13'", "accepts gcc 6 to 12"),
        ("job = 'build', exclude = [{ std = 20 }]", "matches no job"),
        ("job = 'build', exclude = [{ host = 'gc-9' }]", "did you mean `gcc-9`"),
        ("job = 'test'", "needs `gpu`"),
        ("job = 'test', gpu = 'h1000'", "did you mean `h100`"),
        ("std = 17", "needs `job"),
        ("job = 'build', filter = '('", "unclosed group"),
        ("job = 'build', shards = 0", "nonzero"),
        ("job = 'build', suite = ''", "the value is empty"),
        ("job = 'build', repeat = 2", "a build runs nothing"),
        ("job = 'build', shards = 2, exclude = [{ shards = 1 }]", "every shard of a row must run"),
    ] {
        let error = load(&format!("[workflow]\nw = [\n{{ job = 'build' }},\n{{ {row} }},\n]")).err().expect(row);
        let text = error.to_string();
        assert!(text.contains("matrix.toml:4: ") && text.contains(cause), "{row}: {text}");
        assert_eq!(error.exit_code(), 2);
    }
}

#[test]
fn github_matrices_fit_the_limit_and_hold_each_job_once() {
    let workflow = workflow(
        r#"{ job = "test", ctk = ["12.4", "12.6", "12.8", "12.9"], host = ["gcc-11", "gcc-12", "gcc-13", "clang-17"],
             std = "all", cpu = ["amd64", "arm64"], gpu = ["t4", "l4", "rtx4090", "h100", "emulator"] }"#,
    );
    assert_eq!(workflow.jobs.len(), 384 + 640);
    let matrices: Value = serde_json::from_str(&render(&workflow, Format::Github).unwrap()).unwrap();
    let [builds, tests] = ["build", "test"].map(|kind| matrices[kind]["include"].as_array().unwrap());
    assert!(builds.len() <= 256 && tests.len() <= 256);
    let mut seen = BTreeSet::new();
    for group in builds.iter().chain(tests) {
        for word in group["jobs"].as_str().unwrap().split(' ') {
            let (id, needs) = word.split_once(':').map_or((word, None), |(id, needs)| (id, Some(needs)));
            let job = workflow.jobs.iter().find(|job| job.id == id).unwrap();
            assert!(seen.insert(id));
            assert_eq!((job.needs.as_deref(), group["cpu"].as_str()), (needs, Some(&*job.cpu.to_string())));
            if let Some(gpu) = job.gpu.as_ref().filter(|gpu| *gpu != "emulator") {
                assert_eq!(group["runner"], format!("linux-{}-gpu-{gpu}", job.cpu));
            }
            if let Some(needs) = needs {
                let source = builds.iter().find(|build| build["key"] == group["build"]).unwrap();
                assert!(source["jobs"].as_str().unwrap().split(' ').any(|id| id == needs));
            }
        }
    }
    assert_eq!(seen.len(), workflow.jobs.len());
}
