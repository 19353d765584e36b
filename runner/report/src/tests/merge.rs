//! Stored runs, merged.

use super::*;
use crate::ExpectedJob;

fn plan(jobs: &[(&str, Option<&str>)]) -> Expected {
    let jobs = jobs.iter().map(|&(id, needs)| ExpectedJob { id: id.into(), needs: needs.map(String::from) }).collect();
    Expected { format: 1, workflow: "nightly".into(), overridden: false, jobs }
}

fn passing(job: &str) -> Script {
    Script::job(job, Mode::Run).config("13.0", job).result("a.cpp", Status::Pass).result("b.cpp", Status::Pass)
}

#[test]
fn a_file_of_format_1_keeps_opening() {
    let written = Written::merging([include_bytes!("format-1.jsonl").to_vec()], None);
    written.exits(3).says("7 results in 9.50s: 1 pass, 1 flaky, 1 xfail, 1 unsupported, 1 fail, 2 error");
    written.says("NVIDIA H100").says("lost-update").says("$ cudatest run bad.pass.cpp").says("libnvrtc is missing");
    written.says("3 hits, 1 miss (2 compiler steps reused), 12.50s saved").omits("damaged");
}

#[test]
fn stored_results_give_the_outputs_of_the_live_run() {
    let live = passing("x").compile_error("c.cpp", "no").report(Verbosity::Normal);
    let merged = Written::merging([live.read("all.jsonl").into_bytes()], None);
    for file in ["all.jsonl", "junit.xml", "summary.md", "page.html"] {
        assert_eq!(merged.read(file), live.read(file), "{file}");
    }
}

#[test]
fn one_mistake_is_one_cause_with_the_axis_that_explains_it() {
    let mut files = Vec::new();
    for (ctk, host) in [("12.0", "gcc-7"), ("12.0", "gcc-12"), ("13.0", "gcc-12"), ("12.0", "gcc-9")] {
        let mut script = Script::new().config(ctk, host);
        for (test, fails, error) in
            [("a", ctk == "12.0", "old"), ("b", ctk == "12.0", "old"), ("c", host == "gcc-7", "7")]
        {
            script = if fails { script.compile_error(test, error) } else { script.result(test, Status::Pass) };
        }
        files.push(script.stored());
    }
    let written = Written::merging(files, None);
    written
        .exits(1)
        .says("2 tests in 3 configurations: all of toolkit 12.0")
        .says("1 test in 1 configuration: only gcc-7");
    assert_eq!(written.printed.matches("::error ").count(), 2);
    assert!(written.read("summary.md").contains("all of toolkit 12.0"));
}

#[test]
fn a_configuration_that_skipped_the_test_explains_nothing() {
    let failing = |host| Script::new().config("13.0", host).compile_error("a", "no").stored();
    let skipping = Script::new().config("12.0", "gcc-7").result("a", Status::Unsupported).stored();
    Written::merging([failing("gcc-12"), failing("gcc-13"), skipping], None).says("every configuration that tried it");
}

#[test]
fn a_run_supersedes_the_build_that_it_consumed() {
    let build = Script::job("build", Mode::Build).config("13.0", "gcc-12");
    let build = build.result("a.cpp", Status::Built).compile_error("b.cpp", "no");
    let test = Script::job("test", Mode::Run).config("13.0", "gcc-12");
    let whole = test.clone().result("a.cpp", Status::Pass).compile_error("b.cpp", "no");
    Written::merging([whole.stored(), build.clone().stored()], None)
        .exits(1)
        .says("2 results in 2.00s: 1 pass, 1 fail");

    let disagreeing = test.clone().result("a.cpp", Status::Pass).result("b.cpp", Status::Pass);
    Written::merging([build.clone().stored(), disagreeing.stored()], None).exits(1).says("2 pass, 1 fail");
    let killed = test.plan("a.cpp").plan("b.cpp").cut_off();
    Written::merging([build.stored(), killed.stored()], None).exits(3).says("1 built, 1 fail, 2 cancelled");
}

#[test]
fn a_file_cut_anywhere_is_never_success() {
    let whole = passing("x").stored();
    for length in (0..whole.len() - 1).step_by(7) {
        let written = Written::merging([whole[..length].to_vec(), passing("y").stored()], None);
        written.exits(3).says("cut off").says("nvcc-13.0_y  emulator  2 pass").omits("damaged");
    }
}

#[test]
fn missing_jobs_are_named_with_their_fate() {
    let build = |id| Script::job(id, Mode::Build).config("13.0", id);
    let files = [
        build("good").result("a.cpp", Status::Built).stored(),
        build("broken").broken("no nvcc").stored(),
        build("killed").plan("a.cpp").cut_off().stored(),
        passing("t0").stored(),
    ];
    let builds = ["good", "broken", "killed", "lost"];
    let mut jobs = Vec::from(builds.map(|id| (id, None)));
    jobs.extend(["t1", "t2", "t3", "t4"].into_iter().zip(builds.map(Some)).chain([("t0", Some("good"))]));
    let written = Written::merging(files, Some(&plan(&jobs)));
    written.exits(3).says("* never ran\n    - job lost\n    - job t1\n").says("job killed (1 of 1 results missing)");
    written.says("* blocked by its build\n    - job t2 (job broken failed)\n    - job t3 (job killed was cut off)\n");
    written.says("job t4 (job lost never ran)").says("2 pass, 1 built");
    assert!(written.cases("junit.xml").iter().any(|case| case.name == "job t1: never ran" && case.outcome == "error"));
}

#[test]
fn two_hundred_lost_jobs_are_one_annotation() {
    let ids: Vec<String> = (0..200).map(|job| format!("j{job}")).collect();
    let written = Written::merging([], Some(&plan(&ids.iter().map(|id| (id.as_str(), None)).collect::<Vec<_>>())));
    assert_eq!(written.exits(3).printed.matches("::error ").count(), 1);
}

#[test]
fn an_override_keeps_the_check_red() {
    let mut expected = plan(&[("x", None)]);
    Written::merging([passing("x").stored()], Some(&expected)).exits(0);
    expected.overridden = true;
    Written::merging([passing("x").stored()], Some(&expected)).exits(3).says("override");
}

#[test]
fn shards_make_one_column_and_all_are_needed() {
    for jobs in [vec![], vec!["x".to_owned()]] {
        let shard = |index: usize| {
            let mut script = Script::new().config("13.0", "gcc-12").result(&format!("{index}.cpp"), Status::Pass);
            (script.start.jobs, script.start.shard) = (jobs.clone(), Some(format!("{index}/3")));
            script.stored()
        };
        Written::merging([1, 2, 3].map(shard), None).exits(0).says("emulator  3 pass");
        Written::merging([1, 3].map(shard), None).exits(3).says("a shard never ran").says("(2/3)");
    }
}

#[test]
fn architectures_are_kept_apart() {
    let mut arm = passing("x");
    arm.start.arch = "aarch64".into();
    Written::merging([passing("x").stored(), arm.stored()], None).says("_x_aarch64").says("4 results");
}

#[test]
fn a_bad_file_is_named_and_costs_no_other_result() {
    let damaged = String::from_utf8(passing("x").stored()).unwrap().replacen("\"pass\"", "\"fine\"", 1);
    for (bytes, words) in [
        (damaged.as_bytes(), "line 4: unknown variant `fine`"),
        (b"<html>\xff\n", "not a result file"),
        (b"{\"event\":\"start\",\"format\":2}\n", "in format 2"),
    ] {
        let written = Written::merging([bytes.to_vec(), passing("y").stored()], None);
        written.exits(3).says(words).says("000.jsonl").says("nvcc-13.0_y  emulator  2 pass");
    }
    Written::merging([], None).exits(3).says("no results were found");
    let absent = Written::by(|folder, outputs| crate::merge(&[folder.path().join("*.jsonl")], None, outputs).unwrap());
    absent.exits(3).says("cannot be read");
}

#[test]
fn files_read_the_same_when_joined_or_saved_on_windows() {
    let joined = String::from_utf8([passing("x").stored(), passing("y").stored()].concat()).unwrap();
    let saved = format!("\u{feff}{}\r\n", joined.replace('\n', "\r\n"));
    Written::merging([saved.into_bytes()], None).exits(0).says("4 pass");
}

#[test]
fn a_report_never_overwrites_its_input() {
    let written = passing("x").report(Verbosity::Quiet);
    let outputs = Outputs { junit: Some(written.path("all.jsonl")), ..Outputs::default() };
    assert!(crate::merge(&[written.path("all.jsonl")], None, outputs).is_err());
    assert_eq!(written.read("all.jsonl").into_bytes(), passing("x").stored());
}

#[test]
fn one_error_in_two_jobs_names_both() {
    let broken = |job| Script::job(job, Mode::Run).config("13.0", "gcc-12").broken("no GPU").stored();
    Written::merging(["x", "y"].map(broken), None).exits(3).says("in job x\n").says("in job y\n");
}
