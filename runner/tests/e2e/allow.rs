//! Gaps and races, and the three ways to allow them.

use crate::workspace::{FAILS, NVCC, NVRTC, Workspace};

const MEETS_A_GAP: &str = "int main(int, char**) { unsigned r; asm volatile(\"vadd.u32.u32.u32 %0, %1, %1;\" : \"=r\"(r) : \"r\"(1)); return 0; }\n";

#[test]
fn a_gap_fails_the_run_unless_it_is_allowed() {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 'suite'\n[[rule]]\nfolder = 'lax'\nallow = ['partial']\n"),
        ("plain.pass.cpp", MEETS_A_GAP),
        ("own.pass.cpp", &format!("// ALLOW: race, partial\n{MEETS_A_GAP}")),
        ("lax/t.pass.cpp", MEETS_A_GAP),
    ]);
    let run = |options: &str| workspace.cudatest(&format!("run {options} {NVRTC} --junit junit.xml"));
    run("suite").exits(3, "1 test could not be finished").has("plain.pass.cpp", "partial", "vadd");
    assert_eq!(workspace.read("junit.xml").matches("<error").count(), 1);
    workspace.write("stored.jsonl", workspace.read("results.jsonl"));
    workspace.cudatest("report stored.jsonl").exits(3, "Incomplete");
    run("suite --filter-out plain").exits(0, "2 partial");
    run("suite --allow partial").exits(0, "3 partial");
    run("suite --allow partial --strict").exits(1, "3 partial");
    run("suite --allow race").exits(3, "--allow=race");
    run("suite --device none").exits(0, "3 partial");
    run("suite --allow nothing").exits(2, "partial, race");
    workspace.write("suite/suite.toml", "name = 'suite'\nallow = ['partial']\n");
    run("suite").exits(0, "3 partial");
    workspace.cudatest(&format!("build suite {NVRTC} --archive a.tar")).exits(0, "");
    workspace.cudatest("run --archive a.tar").exits(0, "3 partial");
}

#[test]
fn each_test_tells_the_emulator_what_it_allows() {
    let workspace =
        Workspace::with(&[("lax.pass.cpp", &format!("// ALLOW: race\n{FAILS}")), ("strict.pass.cpp", FAILS)]);
    workspace.write_script("show", "echo \"allow=$CUDATEST_ALLOW runtime=$CUDATEST_RUNTIME_VERSION.\"; exec \"$@\"");
    workspace.cudatest(&format!("build suite {NVRTC} --archive a.tar")).exits(0, "");
    for source in [&format!("suite {NVRTC}"), "--archive a.tar"] {
        let outcome = workspace.cudatest(&format!("run {source} -j1 --wrapper ./show"));
        assert!(outcome.field("lax.pass.cpp", "output").contains("allow=race runtime=13000."));
        assert!(outcome.field("strict.pass.cpp", "output").contains("allow= runtime=13000."));
    }
}

#[test]
fn a_test_that_finds_the_device_lacking_is_unsupported() {
    let declines = "// HARNESS: none\n#include <cstdio>\n#include <cstdlib>\n\
                    int main() { fputs(\"unsupported wings\\n\", fopen(getenv(\"CUDATEST_REPORT\"), \"a\")); exit(1); }\n";
    let outcome = Workspace::with(&[("t.pass.cpp", declines)]).cudatest(&format!("run suite {NVCC}"));
    outcome.exits(0, "").has("t.pass.cpp", "unsupported", "the device lacks wings");
}
