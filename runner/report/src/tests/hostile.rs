//! Whatever a test prints, and whatever it is called, stays text in every format.

use super::*;

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "]]>", "]]", ">", "<![CDATA[", "<", "&", "&amp;", "\"", "'", "\0", "\x01", "\x1b[31m", "\x1b]0;title\x07", "\x7f", "\r",
    "\n", "\r\n", "\t", " ", "\u{85}", "\u{9b}", "\u{2028}", "\u{202e}", "\u{fffe}", "\u{ffff}", "\u{10ffff}", "é", "word",
    "::error::forged", "\n::stop-commands::x", "\n  ::add-mask::x", ":", "#", "##[error]", "##vso[task.complete]", "%0A",
    "</script>", "<!--", "<script>", "<img src=x>", "`", "```", "\n```\n", "|", "\\", "[link](x)", "{{data}}", "error: ",
];

fn hostile_text(random: &mut fastrand::Rng) -> String {
    let piece = |random: &mut fastrand::Rng| match random.u8(..10) {
        0 => random.char(..).to_string(),
        _ => PIECES[random.usize(..PIECES.len())].to_owned(),
    };
    (0..random.usize(..12)).map(|_| piece(random)).collect()
}

fn hostile_run(seed: u64) -> Script {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut text = || hostile_text(&mut random);
    let mut script = Script::job(&text(), Mode::Run).config(&text(), &text()).broken(&text());
    for (index, status) in Status::ALL.into_iter().enumerate() {
        script = script.with(&format!("{}/{index}", text()), status, |result| {
            (result.message, result.diagnostic, result.output) = (text(), text(), text());
            (result.reproduce, result.rebuilt, result.defect, result.earlier) =
                (text(), text(), Some(text()), vec![text()]);
        });
    }
    script
}

#[track_caller]
fn assert_inert(log: &str, seed: u64) {
    assert!(!log.contains(|c: char| c.is_control() && c != '\n' && c != '\t'), "seed {seed}: {log:?}");
    assert!(!log.contains("##[") && !log.contains("##vso["), "seed {seed}: {log}");
    for line in log.lines().filter(|line| line.trim_start().starts_with("::")) {
        let title = line.strip_prefix("::error title=").and_then(|rest| rest.split_once("::"));
        assert!(title.is_some_and(|(title, _)| !title.contains([',', ':'])), "seed {seed}: {line}");
    }
}

#[test]
fn junit_is_valid_xml() {
    for seed in 0..150 {
        let cases = hostile_run(seed).report(Verbosity::Quiet).cases("junit.xml");
        assert_eq!(cases.len(), Status::ALL.len() + 1, "seed {seed}");
    }
}

#[test]
fn junit_gives_back_what_was_printed() {
    let printed = "a]]>b ]]]> <x y=\"&amp;\">\n\té";
    let script =
        Script::new().config("13.0", "gcc-12").with("a.cpp", Status::Fail, |result| result.output = printed.into());
    assert_eq!(script.report(Verbosity::Quiet).cases("junit.xml")[0].output, printed);
}

#[test]
fn logs_and_annotations_hold_no_escape_and_no_command() {
    for seed in 0..100 {
        assert_inert(&hostile_run(seed).report(Verbosity::All).printed, seed);
        assert_inert(&Written::merging([hostile_run(seed).stored()], None).printed, seed);
    }
}

#[test]
fn markdown_and_html_gain_no_markup() {
    use pulldown_cmark::{Event, Options, Parser, Tag};
    for seed in 0..100 {
        let written = hostile_run(seed).report(Verbosity::Quiet);
        let markdown = written.read("summary.md");
        assert_inert(&markdown, seed);
        for event in Parser::new_ext(&markdown, Options::ENABLE_TABLES) {
            let forged = matches!(event, Event::Html(_) | Event::InlineHtml(_) | Event::Start(Tag::Link { .. }));
            assert!(!forged, "seed {seed}: {event:?} in\n{markdown}");
        }
        let html = written.read("page.html");
        assert_eq!((html.matches("</script>").count(), html.matches("<!--").count()), (2, 0), "seed {seed}");
    }
}
