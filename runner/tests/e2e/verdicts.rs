//! The folders of cases that state their right verdicts in an `expected.tsv`.

use std::fs;

use crate::workspace::{CLANG, NVCC, NVRTC, Outcome, Workspace, repository};

fn rows(cases: &str) -> Vec<Vec<String>> {
    let table = fs::read_to_string(repository(cases).join("expected.tsv")).unwrap();
    table
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| line.split('\t').map(String::from).collect())
        .collect()
}

fn run(workspace: &Workspace, command: &str, cases: &str) -> Outcome {
    workspace.finish(workspace.command(&format!("{command} --std 17 --sm 90 --junit junit.xml")).arg(repository(cases)))
}

/// What the message must hold with the status in `column`. If that is nothing, there must be no message.
fn reason(row: &[String], column: usize) -> &str {
    match row[column].as_str() {
        status if status == row[1] => row.get(5).map_or("", String::as_str),
        "partial" => "no device",
        "unsupported" => "unsupported with nvrtc",
        _ => "",
    }
}

/// Each command comes with the column of the table that applies to it.
fn check_verdicts(axes: &str, commands: &[(&str, usize)]) {
    const CASES: &str = "runner/tests/verdict-cases";
    let (workspace, rows) = (Workspace::empty(), rows(CASES));
    for (command, column) in commands {
        let outcome = run(&workspace, &format!("{command} {axes}"), CASES);
        outcome.exits(1, "Failed");
        for row in &rows {
            let (test, status, reason) = (&row[0], &row[*column], reason(row, *column));
            outcome.has(test, status, reason);
            assert!(!reason.is_empty() || outcome.field(test, "message").is_empty(), "{}", outcome.results[test]);
        }
        let junit = workspace.read("junit.xml");
        let document = roxmltree::Document::parse(&junit).unwrap();
        assert_eq!(document.descendants().filter(|node| node.has_tag_name("testcase")).count(), rows.len());
        assert!(junit.len() < 5_000_000);
    }
}

const WITH_A_HOST: [(&str, usize); 3] = [("build", 4), ("run --device none", 3), ("run --device emulator", 1)];

#[test]
fn nvcc_gives_every_verdict() {
    check_verdicts(NVCC, &WITH_A_HOST);
}

#[test]
fn clang_cuda_gives_every_verdict() {
    check_verdicts(CLANG, &WITH_A_HOST);
}

#[test]
fn nvrtc_gives_every_verdict() {
    check_verdicts(NVRTC, &[("run --device emulator", 2)]);
}

#[test]
fn the_emulator_computes_and_finds_faults() {
    const CASES: &str = "runner/tests/emulator-cases";
    let outcome = run(&Workspace::empty(), &format!("run {NVCC}"), CASES);
    rows(CASES).iter().for_each(|row| _ = outcome.has(&row[0], &row[1], row.get(2).map_or("", String::as_str)));
}
