//! A run as it is reported live.

use super::*;

fn mixed() -> Script {
    let passing = |result: &mut TestResult| {
        (result.device, result.output, result.rebuilt) = (Device::Emulator, "all is well".into(), "a.h changed".into());
    };
    let mut script = Script::new()
        .config("13.0", "gcc-12")
        .with("good.cpp", Status::Pass, passing)
        .compile_error("bad.cpp", "no such name")
        .with("known.cpp", Status::Xfail, |result| result.defect = Some("lost-update".into()));
    script.end.as_mut().unwrap().cache = CacheUse { hits: 2, misses: 1, step_hits: 3, saved_seconds: 61.0 };
    script
}

#[test]
fn a_log_has_a_line_for_each_result_and_then_the_summary() {
    let expected = "       PASS [  1.00s] emulator good.cpp
       FAIL [  1.00s]          bad.cpp  (it does not compile)
      XFAIL [  1.00s]          known.cpp

Failures

  FAIL bad.cpp  nvcc-13.0_gcc-12 (emulator)
    it does not compile
    | bad.cpp(3): error: no such name
    $ cudatest run bad.cpp

Known defects seen
  lost-update  known.cpp

Configurations
  nvcc-13.0_gcc-12  emulator  1 pass, 1 xfail, 1 fail

Cache: 2 hits, 1 miss (3 compiler steps reused), 1m 01s saved
Failed: 3 results in 2.00s: 1 pass, 1 xfail, 1 fail
";
    let written = mixed().report(Verbosity::Normal);
    let ours = written.exits(1).printed.split_inclusive('\n').filter(|line| !line.starts_with("::error "));
    assert_eq!(ours.collect::<String>(), expected, "annotations aside, which GitHub Actions turns on");
}

#[test]
fn verbosity_decides_what_is_shown() {
    mixed().report(Verbosity::Quiet).says("$ cudatest run bad.cpp").omits("[  1.00s]").omits("Configurations");
    mixed().report(Verbosity::Succinct).says("FAIL [").omits("good.cpp");
    mixed().report(Verbosity::Verbose).says("| the whole log").says("rebuilt: a.h changed").omits("all is well");
    mixed().report(Verbosity::All).says("| all is well");
}

#[test]
fn exit_codes() {
    let one = |status| Script::new().config("13.0", "gcc-12").result("a.cpp", status);
    let codes = Status::ALL.map(|status| one(status).report(Verbosity::Quiet).code);
    assert_eq!(codes, [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1]);

    let mut strict = one(Status::Partial);
    strict.start.strict = true;
    strict.report(Verbosity::Quiet).exits(1);
    one(Status::Fail).broken("no nvcc").report(Verbosity::Quiet).exits(3);
    one(Status::Pass).cut_off().report(Verbosity::Quiet).exits(3);

    let mut interrupted = one(Status::Cancelled);
    interrupted.end.as_mut().unwrap().signal = Some(2);
    interrupted.report(Verbosity::Quiet).exits(130);
}

#[test]
fn a_planned_test_without_a_result_is_an_error() {
    let written = Script::new().config("13.0", "gcc-12").plan("lost.cpp").report(Verbosity::Normal);
    written.exits(3).says("1 of 1 results missing");
    assert!(written.cases("junit.xml").iter().any(|case| case.name == "lost.cpp" && case.outcome == "error"));
}

#[test]
fn a_broken_toolchain_is_one_problem_and_not_many_failures() {
    let blocked = |result: &mut TestResult| result.blocked = true;
    let script = Script::new().config("13.0", "gcc-12").broken("cicc is missing");
    let script = script.with("a.cpp", Status::Error, blocked).with("b.cpp", Status::Error, blocked);
    script.report(Verbosity::Normal).exits(3).says("| log: cicc is missing").says("2 error").omits("a.cpp");
}

#[test]
fn a_later_pass_does_not_hide_a_failure() {
    let script = Script::new().config("13.0", "gcc-12").result("a.cpp", Status::Fail).result("a.cpp", Status::Pass);
    script.report(Verbosity::Normal).exits(1);
}

#[test]
fn each_event_is_on_disk_before_the_next() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("new/results.jsonl");
    let mut reporter = Reporter::new(Outputs { json: Some(path.clone()), ..Outputs::default() }).unwrap();
    for event in mixed().into_events() {
        reporter.event(event.clone()).unwrap();
        let stored = fs::read_to_string(&path).unwrap();
        assert_eq!(serde_json::from_str::<Event>(stored.lines().last().unwrap()).unwrap(), event);
    }
}

#[test]
fn a_bad_path_fails_before_any_work() {
    let outputs = Outputs { junit: Some("/dev/null/junit.xml".into()), ..Outputs::default() };
    assert!(Reporter::new(outputs).err().unwrap().to_string().starts_with("cannot write /dev/null/junit.xml"));
}
