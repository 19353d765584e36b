//! The mapping to JUnit, and its readers' limits.

use std::collections::HashSet;

use super::*;

#[test]
fn each_status_has_its_element() {
    let script = Status::ALL.into_iter().fold(Script::new().config("13.0", "gcc-12"), |script, status| {
        script.with(status.name(), status, |result| {
            (result.message, result.earlier) = ("the reason".into(), vec!["the first try".into()]);
        })
    });
    let cases = script.report(Verbosity::Quiet).cases("junit.xml");
    let case = |name: &str| cases.iter().find(|case| case.name == name).unwrap();
    for (outcome, names) in [
        ("passed", &["pass", "flaky", "built (build)"][..]),
        ("skipped", &["xfail", "unsupported", "partial"]),
        ("failure", &["fail", "timeout", "xpass"]),
        ("error", &["error", "cancelled"]),
    ] {
        names.iter().for_each(|name| assert_eq!(case(name).outcome, outcome, "{name}"));
    }
    assert_eq!(case("xfail").message, "the reason");
    assert!(case("flaky").output.contains("the first try"));
}

#[test]
fn a_case_is_known_by_its_configuration_and_device() {
    let run = |ctk, device| Script::new().config_on(ctk, "gcc-12", device).result("a.cpp", Status::Pass).stored();
    let files = [run("12.9", Device::Gpu), run("12.9", Device::Emulator), run("13.0", Device::Gpu)];
    let classes: Vec<_> = Written::merging(files, None).cases("junit.xml").into_iter().map(|case| case.class).collect();
    assert_eq!(classes, ["s.nvcc-12_9_gcc-12_GPU", "s.nvcc-12_9_gcc-12_emulator", "s.nvcc-13_0_gcc-12_GPU"]);
}

#[test]
fn many_cases_are_split_with_the_failures_first() {
    let passes = (0..5000).map(|test| format!("{test}.cpp"));
    let script = passes.fold(Script::new().config("13.0", "gcc-12"), |script, test| script.result(&test, Status::Pass));
    let written = script.result("z.cpp", Status::Fail).report(Verbosity::Quiet);
    let (first, second) = (written.cases("junit.xml"), written.cases("junit.part2.xml"));
    assert_eq!((first.len(), second.len(), first[0].outcome.as_str()), (5000, 1, "failure"));
    assert_eq!(first.iter().chain(&second).map(|case| &case.name).collect::<HashSet<_>>().len(), 5001);
    written.says("JUnit is in 2 files");

    let again = Outputs { junit: Some(written.path("junit.xml")), ..Outputs::default() };
    Reporter::new(again).unwrap().finish().unwrap();
    assert!(!written.path("junit.part2.xml").exists(), "a part of the earlier report is left");
}

#[test]
fn long_logs_are_cut_to_keep_a_file_under_30_mb() {
    let output = format!("head{}tail", "x".repeat(64 << 10));
    let script = (0..500).fold(Script::new().config("13.0", "gcc-12"), |script, test| {
        script.with(&format!("{test}.cpp"), Status::Fail, |result| result.output = output.clone())
    });
    let written = Written::by(|_, outputs| {
        let mut reporter = Reporter::new(Outputs { junit: outputs.junit, ..Outputs::default() }).unwrap();
        script.into_events().for_each(|event| reporter.event(event).unwrap());
        reporter.finish().unwrap()
    });
    assert!(written.read("junit.xml").len() < 30_000_000);
    let cases = written.cases("junit.xml");
    assert_eq!(
        cases.iter().filter(|case| case.output.starts_with("head") && case.output.ends_with("tail")).count(),
        500
    );
}
