//! Results compared with a baseline.

use super::*;

fn run() -> Script {
    Script::new().config("13.0", "gcc-12")
}

fn failing(script: Script, test: &str, message: &str) -> Script {
    script.with(test, Status::Fail, |result| result.message = message.into())
}

pub fn one_of_each() -> (Script, Script) {
    let then = run().result("breaks", Status::Pass).result("deleted", Status::Pass).compile_error("mended", "no");
    let now = run().compile_error("breaks", "no").result("mended", Status::Pass);
    (then.compile_error("old", "no"), now.compile_error("old", "no"))
}

/// Reports `now` both as a live run and from its file, which must agree.
pub fn compare(then: Script, now: Script) -> Written {
    let with_baseline = |folder: &TempDir, outputs| {
        let file = folder.path().join("then.jsonl");
        fs::write(&file, then.clone().stored()).unwrap();
        Outputs { baseline: vec![file], ..outputs }
    };
    let live = Written::by(|folder, outputs| {
        let mut reporter = Reporter::new(with_baseline(folder, outputs)).unwrap();
        now.clone().into_events().for_each(|event| reporter.event(event).unwrap());
        reporter.finish().unwrap()
    });
    let merged = Written::by(|folder, outputs| {
        crate::merge(&[live.path("all.jsonl")], None, with_baseline(folder, outputs)).unwrap()
    });
    // The gaps name the baseline's file, which differs.
    let [first, second] =
        [&live, &merged].map(|written| written.read("all.jsonl").split("\"gaps\"").next().map(String::from));
    assert_eq!((merged.code, second), (live.code, first));
    live
}

#[test]
fn every_report_lists_each_kind_of_change() {
    let (then, now) = one_of_each();
    let written = compare(then, now);
    written.exits(1).says("1 new failure, 1 vanished, 1 fixed, 1 old failure");
    let markdown = written.read("summary.md");
    for (heading, test, detail) in [
        ("New failures", "breaks", "was pass, now fail"),
        ("Vanished tests", "deleted", "was pass, now gone"),
        ("Fixed tests", "mended", "was fail, now pass"),
        ("Old failures", "old", "fail, as in the baseline"),
    ] {
        written.says(&format!("{heading}\n  {test}  ({detail})"));
        assert!(markdown.contains(heading) && markdown.contains(&format!("| `{test}` | {detail} |")), "{markdown}");
        let cases = written.cases("junit.xml");
        let case = cases.iter().find(|case| case.name == test).unwrap();
        assert!(case.message.contains(detail) || case.output.contains(detail), "{case:?}");
        assert_eq!(case.outcome == "failure", test == "breaks");
    }
    let last_line = written.read("all.jsonl").lines().last().unwrap().to_owned();
    assert!(last_line.contains(r#"{"change":"vanished","suite":"s","test":"deleted""#), "{last_line}");
}

#[test]
fn an_old_failure_is_excused_only_while_the_baseline_is_given() {
    let written = compare(run().compile_error("a", "no"), run().compile_error("a", "no"));
    written.exits(0).omits("Failures\n");
    Written::merging([written.read("all.jsonl").into_bytes()], None).exits(1).omits("damaged");
}

#[test]
fn a_failure_that_changed_its_nature_is_new() {
    let returned = |value| format!("the device half returned {value} in thread 0 of block 0");
    let as_error = run().with("a", Status::Error, |result| result.message = returned(1));
    let race_in =
        |function| run().with("a", Status::Fail, |result| result.diagnostic = format!("  at a.h:8 in {function}"));
    let two_errors = run().compile_error("a", "no\na(9): error: nor this");
    for (then, now) in [
        (failing(run(), "a", &returned(1)), failing(run(), "a", &returned(2))),
        (failing(run(), "a", &returned(1)), as_error),
        (failing(run(), "a", "data race on variable `x`"), failing(run(), "a", "data race on variable `y`")),
        (race_in("send"), race_in("receive")),
        (run().compile_error("a", "no"), two_errors),
        (run().result("a", Status::Xfail), run().result("a", Status::Fail)),
        (run().result("a", Status::Cancelled), run().result("a", Status::Cancelled)),
        // A second result for the same test, as from a row with a wrapper, does not hide behind the first.
        (failing(run(), "a", "x"), failing(failing(run(), "a", "x"), "a", "y")),
    ] {
        compare(then, now).exits(1);
    }
}

#[test]
fn another_checkout_line_or_thread_is_the_same_failure() {
    let race = |place: &str| failing(run(), "a", &format!("data race at {place}"));
    compare(race("/old/a.cpp:7 in thread 3, 0x7f00"), race("/new/tree/a.cpp:19 in thread 0, 0x7e80")).exits(0);
}

#[test]
fn a_baseline_of_another_configuration_device_or_shard_excuses_nothing() {
    let now = || run().compile_error("a", "no");
    for then in [Script::new().config("12.6", "gcc-12"), Script::new().config_on("13.0", "gcc-12", Device::Gpu)] {
        compare(then.compile_error("a", "no"), now())
            .exits(1)
            .says("the baseline has no results for")
            .says("0 vanished");
    }
    compare(run().compile_error("b", "no"), now()).exits(1).says("a  (not in the baseline, now fail)");
}

#[test]
fn a_case_has_vanished_only_if_it_was_listed_with_the_same_arguments_or_its_file_is_gone() {
    let with = |arguments: &[&str], tests: &[&str]| {
        let mut script = tests.iter().fold(run(), |script, test| script.result(test, Status::Pass));
        script.start.arguments = arguments.iter().map(|word| word.to_string()).collect();
        script
    };
    let (all, fewer) = (["a::one", "a::two", "deleted::one"], ["a::one"]);
    for (then, now) in [(&[][..], &["--gtest_filter=one"][..]), (&["[.]"], &[])] {
        let written = compare(with(then, &all), with(now, &fewer));
        written.says("1 vanished").says("deleted::one  (was pass").says("more cases of a, but had other arguments");
    }
    for same in [&[][..], &["--size=3"]] {
        compare(with(same, &all), with(same, &fewer)).says("2 vanished").omits("other arguments");
    }
}

#[test]
fn a_failure_that_is_now_skipped_is_no_fix() {
    let then = run().compile_error("a", "no").result("b", Status::Pass);
    let written = compare(then, run().result("a", Status::Unsupported).result("b", Status::Xfail));
    written.exits(0).says("2 vanished, 0 fixed").says("was fail, now unsupported");
}

#[test]
fn a_broken_toolchain_or_a_run_cut_off_is_never_old() {
    let blocked = || run().broken("no compiler").with("a", Status::Error, |result| result.blocked = true);
    compare(blocked(), blocked()).exits(3);
    compare(run().plan("a").cut_off(), run().plan("a").cut_off()).exits(3).says("the baseline is incomplete");
}

#[test]
fn a_baseline_must_hold_results_and_be_apart_from_them() {
    let folder = TempDir::new().unwrap();
    let [results, junk, absent] = ["results.jsonl", "junk", "absent"].map(|name| folder.path().join(name));
    fs::write(&results, run().compile_error("a", "no").stored()).unwrap();
    fs::write(&junk, "<xml>").unwrap();
    let outputs = |baseline: &std::path::Path| Outputs { baseline: vec![baseline.into()], ..Outputs::default() };
    for (baseline, words) in [(&*junk, "not a result file"), (&absent, "cannot be read"), (folder.path(), "among both")]
    {
        let error = crate::merge(std::slice::from_ref(&results), None, outputs(baseline)).unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
    }
    let overwriting = Reporter::new(Outputs { json: Some(results.clone()), ..outputs(&results) });
    assert!(overwriting.is_err_and(|error| error.to_string().contains("part of the baseline")));
}

#[test]
fn a_sweep_names_the_first_release_that_fails() {
    let mut script = Script::new();
    for (release, fails) in [("2.10.0", true), ("2.3.2", false), ("2.9.1", true), ("2.8.2", false), ("3.0.1", false)] {
        script = script.config("12.6", release);
        if let Some(Event::Config(info)) = script.events.last_mut() {
            (info.axes.host, info.axes.library) = (None, Some(release.into()));
        }
        script = if fails { script.compile_error("a", "no") } else { script.result("a", Status::Pass) };
    }
    script.report(Verbosity::Quiet).says("first fails in libcu++ 2.9.1, after 2.8.2, and no longer in 3.0.1");
}
