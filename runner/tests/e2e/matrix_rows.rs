//! The keys of a matrix row that choose its tests and say how they run.

use serde_json::Value;

use crate::workspace::{FAILS, PASSES, Workspace};

const ROW: &str = "job = 'test', compiler = 'nvrtc', gpu = 'emulator'";

/// Its wrapper fails a test at seed 2.
fn project(rows: &[&str]) -> Workspace {
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES), ("b.pass.cpp", PASSES), ("left-out.pass.cpp", FAILS)]);
    workspace.write("other/suite.toml", "name = 'other'");
    workspace.write("other/c.pass.cpp", PASSES);
    workspace.write_script("judge", "\"$@\" && [ \"$CUDATEST_SEED\" != 2 ]");
    let rows: Vec<_> = rows.iter().map(|keys| format!("{{ {ROW}, {keys} }}")).collect();
    workspace.write("ci/matrix.toml", format!("[workflow]\nw = [{}]", rows.join(", ")));
    workspace
}

#[test]
fn each_row_of_a_local_run_keeps_its_own_keys() {
    let workspace =
        project(&["suite = 'suite', filter = '^[ab]', shards = 3", "suite = 'other', repeat = 3, wrapper = './judge'"]);
    let outcome = workspace.cudatest("run --workflow w");
    outcome.exits(1, "2 pass, 1 fail").exits(1, "--seed 2 --wrapper=./judge").has("c.pass.cpp", "fail", "");
    workspace.cudatest("run --workflow w --filter a.pass").exits(0, "1 result in");
    workspace.cudatest("build --workflow w --archive all.tar").exits(2, "build each with --job");
    project(&["filter = 'misspelt'", "filter = 'a.pass'"]).cudatest("run --workflow w").exits(4, "leave none");
}

#[test]
fn shards_are_jobs_that_together_run_each_test_once() {
    let workspace = project(&["suite = 'suite', filter = '^[ab]', shards = 3, repeat = 3, wrapper = './judge'"]);
    let plan: Value = serde_json::from_str(&workspace.cudatest("matrix w --format json").text).unwrap();
    let tests = plan["jobs"].as_array().unwrap().iter().filter(|job| job["job"] == "test");
    let pairs: Vec<_> = tests.map(|job| [&job["needs"], &job["id"]].map(|id| id.as_str().unwrap())).collect();
    assert_eq!(pairs.len(), 3);
    // With two tests, one shard at least has none.
    for [build, test] in &pairs {
        workspace
            .cudatest(&format!("build --job {build} --archive {build}.tar --json results/{build}.jsonl"))
            .exits(0, "");
        let run = workspace.cudatest(&format!("run --job {test} --archive {build}.tar --json results/{test}.jsonl"));
        assert!(run.code <= 1, "{}", run.text);
        if *test != pairs[2][1] {
            workspace.cudatest("report results").exits(3, "a shard never ran");
        }
    }
    workspace.cudatest("report results").exits(1, "2 results in").exits(1, "2 fail");
    let mixed = format!("run --job {} --archive {}.tar", pairs[0][1], pairs[1][0]);
    workspace.cudatest(&mixed).exits(2, "is not the build of the job");
}
