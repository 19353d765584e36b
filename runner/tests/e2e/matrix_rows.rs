//! The keys of a matrix row that choose its tests and say how they run.

use serde_json::Value;

use crate::workspace::{FAILS, Outcome, PASSES, Workspace};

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
}

#[test]
fn a_row_that_is_empty_of_itself_is_an_error_whatever_the_command_leaves_out() {
    let workspace = project(&["filter = 'misspelt'", "filter = 'a.pass'"]);
    for options in ["", "--filter-out left-out", "--filter a.pass", "--failed"] {
        workspace.cudatest(&format!("run --workflow w {options}")).exits(4, "the row with filter `misspelt`: no test");
    }
}

/// Runs each job of the workflow by itself, as CI does, and merges the results of the test jobs.
fn merged_jobs(workspace: &Workspace) -> Outcome {
    let _ = std::fs::remove_dir_all(workspace.path("results"));
    let plan: Value = serde_json::from_str(&workspace.cudatest("matrix w --format json").text).unwrap();
    for job in plan["jobs"].as_array().unwrap().iter().filter(|job| job["job"] == "test") {
        let [build, test] = ["needs", "id"].map(|key| job[key].as_str().unwrap());
        workspace.cudatest(&format!("build --job {build} --archive built.tar")).exits(0, "");
        workspace.cudatest(&format!("run --job {test} --archive built.tar --json results/{test}.jsonl")).exits(0, "");
    }
    workspace.cudatest("report results")
}

#[test]
fn a_filter_must_match_a_case_in_some_shard_and_whatever_the_command_leaves_out() {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 'suite'\ntests = ['*.cu']\nframework = 'gtest'"),
        ("t.cu", "#include <gtest/gtest.h>\nTEST(Math, Adds) {}\nTEST(Math, Swaps) {}\n"),
        ("plain.cu", "int main() {}\n"),
    ]);
    let set_rows = |filters: &[&str]| {
        let row =
            |filter| format!("{{ job = 'test', ctk = '13.0', gpu = 'emulator', shards = 3, filter = '{filter}' }}");
        let rows: Vec<_> = filters.iter().map(row).collect();
        workspace.write("ci/matrix.toml", format!("[workflow]\nw = [{}]", rows.join(", ")));
    };
    set_rows(&["Adds", "Swaps"]);
    merged_jobs(&workspace).exits(0, "2 pass");
    workspace.cudatest("run --workflow w --filter-out Swaps").exits(0, "1 pass");
    set_rows(&["Adds", "Swops"]);
    merged_jobs(&workspace).exits(3, "no test is selected in any shard").exits(3, "none matches `Swops`");
    workspace.cudatest("run --workflow w --filter-out Swaps").exits(4, "the row with filter `Swops`");
}

#[test]
fn merged_jobs_must_not_have_two_suites_of_one_name() {
    let workspace = project(&["suite = 'suite/a.pass.cpp'", "suite = 'suite/b.pass.cpp'", "suite = 'other'"]);
    merged_jobs(&workspace).exits(0, "3 pass");
    workspace.write("other/suite.toml", "name = 'suite'");
    merged_jobs(&workspace).exits(3, "two suites have one name").exits(3, "in ./other and in ./suite");
}

#[test]
fn rows_that_run_a_test_differently_have_a_baseline_each() {
    let workspace = project(&["suite = 'other', wrapper = './first'", "suite = 'other', wrapper = './second'"]);
    let run_with = |wrappers: [&str; 2], options: &str| {
        ["first", "second"].iter().zip(wrappers).for_each(|(name, body)| workspace.write_script(name, body));
        workspace.cudatest(&format!("run --workflow w {options}"))
    };
    let (passes, fails, does_not_start) = ("\"$@\"", "\"$@\"; exit 1", "exit 1");
    run_with([fails, does_not_start], "--json both.jsonl").exits(1, "1 fail, 1 error");
    run_with([fails, does_not_start], "--baseline both.jsonl").exits(0, "2 old failures");
    run_with([passes, fails], "--json one.jsonl").exits(1, "emulator wrapper-second");
    run_with([fails, fails], "--baseline one.jsonl").exits(1, "1 new failure");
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
