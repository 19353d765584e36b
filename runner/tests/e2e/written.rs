//! What the user wrote has its effect, or is refused.

use crate::workspace::{CLANG, FAILS, NVCC, NVRTC, PASSES, Workspace};

#[test]
fn the_last_word_on_a_macro_wins() {
    let test = "// ADDITIONAL_COMPILE_DEFINITIONS: AGAIN=2\n\
                // ADDITIONAL_COMPILE_FLAGS: -UA -DD -U D -UE -DE\n\
                // ADDITIONAL_COMPILE_OPTIONS_HOST: -UB -DC=2\n\
                #if defined A || defined B || C != 2 || defined D || !E || AGAIN != 2 || !KEPT\n#error\n#endif\n";
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 'suite'\ndefine = ['A', 'B', 'C=1', 'KEPT']\n[[rule]]\nhost_flags = ['-DAGAIN=1']\n"),
        ("t.compile.pass.cpp", test),
    ]);
    for axes in [NVCC, CLANG, NVRTC] {
        workspace.cudatest(&format!("build suite {axes}")).has("t.compile.pass.cpp", "pass", "");
    }
}

#[test]
fn a_comment_whose_loss_would_change_the_test_is_an_error() {
    let cases = [
        ("a.pass.cpp", "// LANCH: threads=2", "a.pass.cpp:1: `LANCH:` is ignored; did you mean LAUNCH:?"),
        ("b.pass.cpp", "// launch threads=2", "did you mean LAUNCH:?"),
        ("c.pass.cpp", "// Harness: none", "did you mean HARNESS:?"),
        ("d.pass.cpp", "// ADDITIONAL_COMPILE_OPTIONS: -DBAD", "did you mean ADDITIONAL_COMPILE_FLAGS"),
        ("e.pass.cpp", "// ADDITIONAL_COMPILE_DEFINITIONS: A BAD", "with commas"),
        ("f.pass.cpp", "// ADDITIONAL_COMPILE_DEFINITIONS: A=1 BAD=1", "with commas"),
        ("g.pass.cpp", "// FORCE_ALL_WARNINGS", "did you mean FORCE_ALL_WARNINGS.?"),
        ("h.pass.cpp", "// expected-warning {{unused}}", "only a .verify.cpp"),
        ("i.fail.cpp", "int broken = ; // expected-eror {{other}}", "did you mean expected-error?"),
        ("j.sh.cpp", "// RUN: true\n// RUN %{run}", "did you mean RUN:?"),
    ];
    let workspace = Workspace::with(&cases.map(|(name, text, _)| (name, text)));
    let prose =
        "// LAUNCH two kernels\n// Run: twice\n// FAIL: if not\n// ADDITIONAL_COMPILE_DEFINITIONS: WIDE=long int\n";
    workspace.write("suite/prose.pass.cpp", format!("{prose}{PASSES}"));
    let outcome = workspace.cudatest(&format!("build suite {NVCC}"));
    cases.iter().for_each(|(name, _, reason)| _ = outcome.has(name, "error", reason));
    outcome.has("prose.pass.cpp", "built", "");
}

#[test]
fn a_main_that_cannot_be_run_is_an_error() {
    let workspace = Workspace::with(&[
        ("renamed.compile.pass.cpp", &format!("#undef main\n#define main __device__ other\n{FAILS}")),
        ("no_code.compile.pass.cpp", &format!("// ADDITIONAL_COMPILE_FLAGS: -dlto\n{FAILS}")),
        ("left_out.compile.pass.cpp", &format!("#if 0\n{FAILS}#endif\n")),
    ]);
    (workspace.cudatest(&format!("run suite {NVRTC}")))
        .has("renamed.compile.pass.cpp", "error", "did not become a program")
        .has("no_code.compile.pass.cpp", "error", "did not become a program")
        .has("left_out.compile.pass.cpp", "pass", "");
}

#[test]
fn an_ordinary_program_gets_its_environment_and_answers_for_itself() {
    let runs_itself = "#include <stdlib.h>\n\
                       int main(int count, char** words, char** environment) {\n\
                       return count > 1 ? 3 : environment != words + 2 || !system(\"echo > notes; ./program child\"); }\n";
    let workspace =
        Workspace::with(&[("suite.toml", "name = 'suite'\nharness = 'none'\n"), ("t.runfail.cpp", runs_itself)]);
    workspace.cudatest(&format!("run suite {NVCC}")).has("t.runfail.cpp", "fail", "it succeeded, but must fail");
}

#[test]
fn a_rule_sees_the_features_that_follow_from_a_probe() {
    let manifest = "name = 'suite'\nprobes = { has-int = 'yes.cpp' }\n\
                    [[rule]]\nwhen = 'has-int'\nfeatures = ['modern']\n[[rule]]\nwhen = '!modern'\nfeatures = ['old']\n";
    let workspace =
        Workspace::with(&[("suite.toml", manifest), ("yes.cpp", ""), ("t.compile.pass.cpp", "// UNSUPPORTED: old\n")]);
    workspace.cudatest(&format!("build suite {NVRTC}")).has("t.compile.pass.cpp", "pass", "");
}
