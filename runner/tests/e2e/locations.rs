//! Messages lead to the user's own line.

use crate::workspace::{CLANG, NVCC, NVRTC, PASSES, Workspace};

#[test]
fn a_failed_build_names_its_step_and_quotes_the_users_source() {
    let workspace = Workspace::with(&[
        ("main.pass.cpp", "int main(int, char**) { return absent; }\n"),
        ("link.pass.cpp", &format!("int absent();\nint value = absent();\n{PASSES}")),
    ]);
    let outcome = workspace.cudatest(&format!("build suite {NVCC}"));
    outcome.has("link.pass.cpp", "fail", "it does not link").has("main.pass.cpp", "fail", "it does not compile");
    let quote = "  int main(int, char**) { return absent; }\n                                 ^";
    for key in ["diagnostic", "output"] {
        assert!(outcome.field("main.pass.cpp", key).contains(quote), "{}", outcome.field("main.pass.cpp", key));
    }
}

/// The wrapper stands in for the emulator's words: it names a line only when the program has line information.
#[test]
fn a_fault_without_a_line_is_replayed_with_line_information() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES), ("known.pass.cpp", &format!("// XFAIL: *\n{PASSES}"))]);
    let emulate = |replay: &str| {
        let script = format!(
            "\"$@\"\nfolder=$(dirname \"$CUDATEST_REPORT\")\n\
             if grep -aqP '\\.loc\\s' \"$folder\"/*; then printf '{replay}\\n' \"$CUDATEST_SEED\"\n\
             else printf 'race data race somewhere\\nunlocated\\n'; fi >> \"$CUDATEST_REPORT\""
        );
        workspace.write_script("emulate", &script);
    };
    let run = |axes: &str| workspace.cudatest(&format!("run suite {axes} --seed 7 --wrapper ./emulate"));
    emulate(r"race data race at a line, seed %s\n in main");
    for axes in [NVCC, CLANG, NVRTC] {
        let outcome = run(axes);
        outcome.exits(1, "| in main").has("t.pass.cpp", "fail", "data race at a line, seed 7");
        outcome.has("known.pass.cpp", "xfail", "somewhere");
    }
    for other in ["trap another fault %s", "waiting %s"] {
        emulate(other);
        run(NVRTC).has("t.pass.cpp", "fail", "data race somewhere");
    }
}

#[test]
fn a_timeout_is_replayed_for_a_moment_and_keeps_its_limit() {
    let workspace = Workspace::with(&[("t.pass.cpp", PASSES)]);
    workspace.write_script(
        "emulate",
        "\"$@\"\nif grep -qP '\\.loc\\s' \"$(dirname \"$CUDATEST_REPORT\")\"/*.ptx\n\
         then printf 'waiting at a line\\n in main\\n'\n\
         else printf 'waiting somewhere\\nunlocated\\n'; fi >> \"$CUDATEST_REPORT\"\nsleep 600",
    );
    let outcome = workspace.cudatest(&format!("run suite {NVRTC} --timeout 4 --wrapper ./emulate"));
    outcome.exits(1, "| in main").has("t.pass.cpp", "timeout", "still running after 4 s: at a line");
}
