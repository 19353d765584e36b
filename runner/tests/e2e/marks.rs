//! `expected-error` and `expected-warning` marks.

use crate::workspace::{CLANG, NVCC, NVRTC, Workspace};

const MET: &str = "static_assert(false, \"no\"); // expected-error {{no}}\n";
const UNMET: &str = "static_assert(true, \"no\"); // expected-error {{no}}\n";

#[test]
fn a_verify_test_needs_each_mark_on_a_compiled_line() {
    let workspace = Workspace::with(&[
        ("all.verify.cpp", &MET.repeat(25)),
        ("neighbour.verify.cpp", &format!("{MET}{UNMET}")),
        ("neighbour.fail.cpp", &format!("{MET}{UNMET}")),
        ("d/off.h", "#define ON 0\n"),
        ("d/skipped.verify.cpp", &format!("#include \"off.h\"\n#if ON\n{UNMET}#else\n{MET}#endif\n")),
        ("compiled.verify.cpp", &format!("{MET}#if 0\n#elif 1 && \\\n 1\n{UNMET}#endif\n")),
        ("either.verify.cpp", &format!("#if 0\n{MET}#else\n// expected-no-diagnostics\n#endif\n")),
        ("unmarked.verify.cpp", &format!("#if 0\n{MET}#endif\nint broken = ;\n")),
        ("warning.verify.cpp", &format!("{MET}// expected-warning {{{{unused}}}}\n")),
    ]);
    for axes in [NVCC, CLANG, NVRTC] {
        (workspace.cudatest(&format!("build suite {axes}")))
            .has("all.verify.cpp", "pass", "25 of 25 marks met")
            .has("neighbour.verify.cpp", "fail", "nothing meets the mark on line 2")
            .has("neighbour.fail.cpp", "pass", "1 of 2 marks met")
            .has("d/skipped.verify.cpp", "pass", "1 of 1 marks met, and 1 on lines that were not compiled")
            .has("compiled.verify.cpp", "fail", "nothing meets the mark on line 5")
            .has("either.verify.cpp", "pass", "")
            .has("unmarked.verify.cpp", "fail", "not where or how its marks say")
            .has("warning.verify.cpp", "fail", "nothing meets the mark on line 2");
    }
}

#[test]
fn one_error_is_found_among_megabytes_of_warnings() {
    let warnings = format!("#warning {}\n", "w".repeat(1000)).repeat(700);
    let test = format!("{warnings}#error needle // expected-error {{{{needle}}}}\n{warnings}");
    let outcome = Workspace::with(&[("t.fail.cpp", &test)]).cudatest(&format!("build suite {NVCC}"));
    outcome.has("t.fail.cpp", "pass", "1 of 1 marks met");
}

#[test]
fn marks_count_on_the_side_that_the_compiler_did_not_reach() {
    let sides = |device, host| format!("#ifdef __CUDA_ARCH__\n{device}#else\n{host}#endif\n");
    let workspace = Workspace::with(&[
        ("both.verify.cpp", &sides(MET, MET)),
        ("device.verify.cpp", &sides(UNMET, MET)),
        ("host.verify.cpp", &sides(MET, UNMET)),
    ]);
    for axes in [NVCC, CLANG] {
        (workspace.cudatest(&format!("build suite {axes}")))
            .has("both.verify.cpp", "pass", "2 of 2 marks met")
            .has("device.verify.cpp", "fail", "nothing meets the mark on line 2")
            .has("host.verify.cpp", "fail", "nothing meets the mark on line 4");
    }
}

#[test]
fn a_rejection_counts_only_if_it_is_the_codes() {
    let coloured = "// ADDITIONAL_COMPILE_OPTIONS_HOST: -fdiagnostics-color=always\n";
    let workspace = Workspace::with(&[
        ("assembler.fail.cpp", "__device__ void absent();\n__global__ void k() { absent(); }\n"),
        ("name.fail.cpp", "static_assert(killed, \"\");\n"),
        ("parameters.fail.cpp", "int main(int, const char**) { return 0; }\n"),
        ("coloured.verify.cpp", &format!("{coloured}// expected-no-diagnostics\n#warning hello\n")),
        ("forced.fail.cpp", "// FORCE_ALL_WARNINGS.\n#warning hello\n"),
    ]);
    for axes in [NVCC, CLANG, NVRTC] {
        (workspace.cudatest(&format!("build suite {axes}")))
            .has("assembler.fail.cpp", "pass", "Unresolved extern function")
            .has("name.fail.cpp", "pass", "killed")
            .has("parameters.fail.cpp", "error", "the harness needs")
            .has("coloured.verify.cpp", "fail", "expects none")
            .has("forced.fail.cpp", "pass", "hello");
    }
}

#[test]
fn nvrtc_refusing_host_code_is_not_the_rejection_that_a_test_wants() {
    let workspace = Workspace::with(&[
        ("sound.fail.cpp", "int helper() { return 1; }\n"),
        ("faulty.fail.cpp", "int helper() { return 1; }\nstatic_assert(false, \"the reason\");\n"),
    ]);
    let outcome = workspace.cudatest(&format!("build suite {NVRTC}"));
    outcome.has("sound.fail.cpp", "error", "only for having host code").has("faulty.fail.cpp", "pass", "the reason");
}
