//! The kinds of test and the directives, beyond the verdict cases.

use crate::workspace::{CLANG, FAILS, HANGS, NVCC, NVRTC, PASSES, Workspace};

const DISCARDS: &str = "[[nodiscard]] __host__ __device__ int f() { return 1; }\n\n\n\nint main(int, char**) {\n  f(); // MARK\n  return 0;\n}\n";

#[test]
fn ptx_checks_and_marks_hold_under_each_compiler() {
    let kernel =
        "extern \"C\" __global__ void k(int* p) { atomicAdd(p, *p); __threadfence(); }\n// CHECK-LABEL: .entry k(\n";
    let traced = "template <class T> __host__ __device__ void f(T t) { t.no(); }\n\n\n\nint main(int, char**) {\n  f(1); // expected-error {{other words}}\n  return 0;\n}\n";
    let workspace = Workspace::with(&[
        ("right.ptx.cpp", &format!("{kernel}// CHECK: {{{{atom|red}}}}.\n// CHECK-NOT: trap\n")),
        ("wrong.ptx.cpp", &format!("{kernel}// CHECK-NOT: {{{{membar|fence}}}}\n")),
        ("unchecked.ptx.cpp", "__global__ void k() {}\n"),
        ("warns.verify.cpp", &DISCARDS.replace("MARK", "expected-warning {{ignoring}}")),
        ("silent.verify.cpp", &format!("{PASSES}// expected-warning {{{{ignoring}}}}\n")),
        ("noisy.verify.cpp", &DISCARDS.replace("MARK", "expected-no-diagnostics")),
        ("discards.fail.cpp", &DISCARDS.replace("MARK", "expected-error {{ignoring}}")),
        ("traced.fail.cpp", traced),
        ("bad_flag.fail.cpp", "// ADDITIONAL_COMPILE_FLAGS: --no-such-flag\nint broken = ;\n"),
        ("no_main.pass.cpp", "static_assert(true, \"\");\n"),
        ("runs.compile.pass.cpp", "int main() { return 3; }\n"),
    ]);
    for axes in [NVCC, CLANG, NVRTC] {
        (workspace.cudatest(&format!("run suite {axes}")))
            .has("right.ptx.cpp", "pass", "")
            .has("wrong.ptx.cpp", "fail", "line 3: `CHECK-NOT")
            .has("unchecked.ptx.cpp", "error", "needs a CHECK line")
            .has("warns.verify.cpp", "pass", "")
            .has("silent.verify.cpp", "fail", "no warning meets")
            .has("noisy.verify.cpp", "fail", "expects none")
            .has("discards.fail.cpp", "pass", "")
            .has("traced.fail.cpp", "pass", "")
            .has("bad_flag.fail.cpp", "error", "no-such-flag")
            .has("no_main.pass.cpp", "fail", "defines no main")
            .has("runs.compile.pass.cpp", "fail", "returned 3");
    }
}

#[test]
fn a_pass_needs_evidence() {
    let own_kernel = |body: &str| {
        format!("// HARNESS: none\n__global__ void k(int trap) {{ if (trap) __trap(); }}\nint main() {{ {body} }}\n")
    };
    let workspace = Workspace::with(&[
        (
            "exits_early.pass.cpp",
            "#include <cstdlib>\nint main(int, char**) {\n#ifndef __CUDA_ARCH__\nexit(0);\n#endif\nreturn 1; }\n",
        ),
        (
            "thread_exits.pass.cpp",
            "int main(int, char**) {\n#ifdef __CUDA_ARCH__\nasm volatile(\"exit;\");\n#endif\nreturn 0; }\n",
        ),
        (
            "host_launch.pass.cpp",
            "__global__ void k() {}\nint main(int, char**) {\n#ifndef __CUDA_ARCH__\nk<<<1, 4096>>>();\n#endif\nreturn 0; }\n",
        ),
        ("bad_value.fail.cpp", "// ADDITIONAL_COMPILE_FLAGS: -Xcompiler -march=bogus\n"),
        ("forced.fail.cpp", "// FORCE_ALL_WARNINGS.\nint main(int, char**) { int unused; return 0; }\n"),
        ("hidden.compile.pass.cpp", &format!("// ADDITIONAL_COMPILE_OPTIONS_HOST: -flto\n{FAILS}")),
        ("undefined.compile.pass.cpp", &format!("#undef main\n{FAILS}")),
        ("device_only.compile.pass.cpp", &format!("#ifdef __CUDA_ARCH__\n{FAILS}#endif\n")),
        ("quiet.runfail.cpp", "// ADDITIONAL_COMPILE_FLAGS: -w\nint main(int, char**) {}\n"),
        ("unlaunched.pass.cpp", &format!("// LAUNCH: threads=2\n{}", own_kernel(""))),
        ("auto.fail.cpp", "auto main() -> int { return 0; }\n"),
        ("own.pass.cpp", &own_kernel("k<<<1, 1>>>(0);")),
        ("own_256.pass.cpp", &own_kernel("return 256;")),
        ("own_trap.pass.cpp", &own_kernel("k<<<1, 1>>>(1);")),
        ("own_never_launched.pass.cpp", &own_kernel("k<<<1, 4096>>>(0);")),
        ("hangs.runfail.cpp", &format!("// TIMEOUT: 1\n{HANGS}")),
    ]);
    (workspace.cudatest(&format!("run suite {NVCC}")))
        .has("exits_early.pass.cpp", "fail", "exited before its main returned")
        .has("thread_exits.pass.cpp", "fail", "without returning")
        .has("host_launch.pass.cpp", "fail", "unchecked")
        .has("bad_value.fail.cpp", "error", "bogus")
        .has("forced.fail.cpp", "pass", "unused")
        .has("hidden.compile.pass.cpp", "error", "-flto")
        .has("undefined.compile.pass.cpp", "error", "the harness needs")
        .has("quiet.runfail.cpp", "error", "without a return")
        .has("unlaunched.pass.cpp", "error", "has no harness")
        .has("auto.fail.cpp", "error", "the harness needs")
        .has("own.pass.cpp", "pass", "")
        .has("own_256.pass.cpp", "fail", "256")
        .has("own_trap.pass.cpp", "fail", "device half failed")
        .has("own_never_launched.pass.cpp", "fail", "unchecked")
        .has("hangs.runfail.cpp", "timeout", "host half");
    // nvcc itself rejects this one.
    let outcome = workspace.cudatest(&format!("build suite {CLANG} --filter device_only"));
    outcome.has("device_only.compile.pass.cpp", "error", "only in device code");
}

#[test]
fn only_a_warning_option_is_left_out_where_the_host_lacks_it() {
    let with = |flags: &str| format!("// ADDITIONAL_COMPILE_OPTIONS_HOST: {flags}\n");
    let workspace = Workspace::with(&[
        ("warning.compile.pass.cpp", &with("-Wno-such-thing -Wsuch-thing -Werror=such-thing -fext-numeric-literals")),
        ("known.compile.pass.cpp", &(with("-Werror=shadow") + "int f(int a) { { int a = 1; return a; } }\n")),
        ("other.compile.pass.cpp", &with("-fno-such-thing")),
    ]);
    for axes in [NVCC, CLANG] {
        let outcome = workspace.cudatest(&format!("build suite {axes}"));
        outcome.has("warning.compile.pass.cpp", "pass", "").has("known.compile.pass.cpp", "fail", "does not compile");
        outcome.has("other.compile.pass.cpp", "error", "-fno-such-thing");
        assert!(outcome.field("warning.compile.pass.cpp", "output").contains("left out -Wsuch-thing"));
    }
}

/// With the emulator's notes sent elsewhere, only the harness is left to notice, as on a GPU.
#[test]
fn the_harness_looks_for_a_failed_kernel_before_a_reset() {
    let resets = |call: &str| {
        format!(
            "// HARNESS: none\n#include <cuda.h>\n__global__ void k() {{ __trap(); }}\n\
             int main() {{ CUcontext own; cuCtxGetCurrent(&own); k<<<1, 1>>>(); {call}; }}\n"
        )
    };
    let workspace = Workspace::with(&[
        ("runtime.pass.cpp", &resets("cudaDeviceReset()")),
        ("primary.pass.cpp", &resets("cuDevicePrimaryCtxReset(0)")),
        ("context.pass.cpp", &resets("cuCtxDestroy(own)")),
    ]);
    workspace.write_script("as-a-gpu", "\"$@\"; sed -i '/^trap/d; /^ /d; /^unlocated/d' \"$CUDATEST_REPORT\"");
    let outcome = workspace.cudatest(&format!("run suite {NVCC} --wrapper ./as-a-gpu"));
    for test in ["runtime.pass.cpp", "primary.pass.cpp", "context.pass.cpp"] {
        outcome.has(test, "fail", "cudaErrorLaunchFailure");
    }
}

#[test]
fn every_report_describes_a_known_defect() {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 'suite'\n[defects]\nwrong-sum = 'fetch_add drops the carry'\n"),
        ("t.pass.cpp", &format!("// KNOWN-DEFECT: wrong-sum run true\n// KNOWN-DEFECT: bare run false\n{FAILS}")),
    ]);
    workspace.cudatest(&format!("build suite {NVRTC} --archive a.tar")).exits(0, "");
    workspace.cudatest("run --archive a.tar --junit j.xml --markdown m.md --html h.html").exits(0, "drops the carry");
    for file in ["results.jsonl", "j.xml", "m.md", "h.html"] {
        assert!(workspace.read(file).contains("fetch_add drops the carry"), "{file}");
    }
    workspace.cudatest("lint suite").exits(1, "the defect `bare` has no description").exits(1, "1 findings");
}

#[test]
fn a_known_defect_is_listed_and_must_show_as_declared() {
    let workspace = Workspace::with(&[
        ("seen.pass.cpp", &format!("// KNOWN-DEFECT: wrong-sum run pre-libcudacxx-99.0\n{FAILS}")),
        ("other_way.pass.cpp", &format!("// KNOWN-DEFECT: stuck hang true\n{FAILS}")),
        ("fixed.pass.cpp", &format!("// KNOWN-DEFECT: gone run libcudacxx-3.0\n{PASSES}")),
        ("old.pass.cpp", &format!("// KNOWN-DEFECT: old run pre-libcudacxx-3.0\n{PASSES}")),
    ]);
    let outcome = workspace.cudatest(&format!("run suite {NVRTC}"));
    outcome.has("seen.pass.cpp", "xfail", "").has("other_way.pass.cpp", "fail", "should show as `hang`");
    outcome.has("fixed.pass.cpp", "xpass", "gone").has("old.pass.cpp", "pass", "");
    assert_eq!(outcome.field("seen.pass.cpp", "defect"), "wrong-sum");
    workspace.cudatest(&format!("run suite/seen.pass.cpp {NVRTC}")).exits(0, "wrong-sum");
    workspace.cudatest(&format!("run suite/seen.pass.cpp {NVRTC} --strict")).exits(1, "wrong-sum");
}

#[test]
fn run_lines_build_and_run_with_substitutions() {
    let workspace = Workspace::with(&[
        ("builds.sh.cpp", &format!("// RUN: %{{build}}\n// RUN: %{{run}}\n{PASSES}")),
        ("in two $(steps).sh.cpp", &format!("// RUN: %compile\n// RUN: %link\n// RUN: not %run\n{FAILS}")),
        (
            "pipe.sh.cpp",
            "// RUN: echo 100%% > %t\n// RUN: grep -x '100%' %t && \\\n// RUN:   test -f %S/suite.toml\n// RUN: false | cat\n",
        ),
    ]);
    for axes in [NVCC, CLANG] {
        let outcome = workspace.cudatest(&format!("run suite {axes}"));
        outcome.has("builds.sh.cpp", "pass", "").has("in two $(steps).sh.cpp", "pass", "").has(
            "pipe.sh.cpp",
            "fail",
            "`false | cat`",
        );
    }
    workspace.cudatest(&format!("run suite/builds.sh.cpp {NVCC} --device none")).has("builds.sh.cpp", "partial", "");
    workspace.cudatest(&format!("run suite {NVRTC}")).has("builds.sh.cpp", "unsupported", "NVRTC");
}

#[test]
fn nvrtc_takes_launch_sizes_only_from_literals() {
    let sets = |statement: &str| {
        format!("int main(int, char**) {{\n#ifndef __CUDA_ARCH__\n{statement};\n#endif\nreturn gridDim.x != 2; }}\n")
    };
    let workspace = Workspace::with(&[
        ("literal.pass.cpp", &sets("cuda_cluster_size = 2")),
        ("computed.pass.cpp", &sets("cuda_thread_count = 2 * 32")),
    ]);
    workspace.cudatest(&format!("run suite {NVRTC}")).has("literal.pass.cpp", "pass", "").has(
        "computed.pass.cpp",
        "error",
        "line 3",
    );
}

#[test]
fn a_header_from_outside_the_library_is_an_error() {
    let workspace = Workspace::with(&[
        ("reaches.pass.cpp", &format!("#include <cuda/std/climits>\n{PASSES}")),
        ("script.sh.cpp", "// RUN: %{compile}\n#include <cuda/std/climits>\n"),
        ("stays.pass.cpp", PASSES),
    ]);
    workspace.write("library/cuda/std/__cccl/version.h", "#define CCCL_VERSION 3000001\n");
    workspace.write("library/cuda/std/cstddef", "");
    // Under toolkit 13 NVRTC has no other library to fall back to.
    for axes in [NVCC, CLANG, "--compiler nvrtc --ctk 12.9"] {
        // The toolkit's own headers need <nv/target>.
        let listed = workspace.cudatest(&format!("list suite {axes} --commands files"));
        let mut flags = listed.results["stays.pass.cpp"]["command"]["compile_flags"].as_array().unwrap().iter();
        let toolkits_library = flags.find_map(|flag| flag.as_str()?.strip_prefix("-I")).unwrap();
        let _ = std::fs::remove_file(workspace.path("library/nv"));
        std::os::unix::fs::symlink(format!("{toolkits_library}/nv"), workspace.path("library/nv")).unwrap();
        let outcome = workspace.cudatest(&format!("run suite {axes} --library ./library"));
        outcome.has("reaches.pass.cpp", "error", "outside the library under test").has("stays.pass.cpp", "pass", "");
        if !axes.contains("nvrtc") {
            outcome.has("script.sh.cpp", "error", "outside the library under test");
        }
    }
}

#[test]
fn a_broken_configuration_passes_no_rejection() {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = \"suite\"\nforce_include = [\"broken.h\"]\n"),
        ("broken.h", "int broken = ;\n"),
        ("compiles.fail.cpp", PASSES),
    ]);
    workspace.cudatest(&format!("run suite {NVRTC}")).exits(3, "cannot build a trivial test").has(
        "compiles.fail.cpp",
        "error",
        "",
    );
}

#[test]
fn exact_verify_is_clangs_own() {
    let marked = |text| format!("int main(int, char**) {{ return x; }} // expected-error {{{{{text}}}}}\n");
    let workspace = Workspace::with(&[
        ("suite.toml", "name = \"suite\"\nexact_verify = true\n"),
        ("exact.verify.cpp", &marked("undeclared identifier")),
        ("near.verify.cpp", &marked("other words")),
    ]);
    workspace.cudatest(&format!("build suite {CLANG}")).has("exact.verify.cpp", "pass", "").has(
        "near.verify.cpp",
        "fail",
        "differ",
    );
}

#[test]
fn a_broken_rule_for_one_folder_passes_no_rejection() {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = \"suite\"\n[[rule]]\nfolder = \"f\"\nforce_include = [\"broken.h\"]\n"),
        ("broken.h", "int broken = ;\n"),
        ("f/compiles.fail.cpp", PASSES),
    ]);
    workspace.cudatest(&format!("run suite {NVRTC}")).exits(3, "trivial test in f").has(
        "f/compiles.fail.cpp",
        "error",
        "",
    );
}

#[test]
fn nvrtc_refuses_a_launch_set_in_a_header() {
    let workspace = Workspace::with(&[
        ("set.h", "#define SET(n) cuda_thread_count = n\n"),
        ("t.pass.cpp", &format!("#include \"set.h\"\n{PASSES}")),
    ]);
    workspace.cudatest(&format!("run suite {NVRTC}")).has("t.pass.cpp", "error", "set.h sets `cuda_thread_count`");
}

#[test]
fn a_script_fails_in_a_build_for_what_no_device_explains() {
    let workspace = Workspace::with(&[
        ("late.sh.cpp", &format!("// RUN: %{{build}}\n// RUN: %{{run}}\n// RUN: %{{cxx}} --no-such-flag\n{PASSES}")),
        ("unknown.sh.cpp", "// RUN: not %{verify}\n"),
    ]);
    let outcome = workspace.cudatest(&format!("build suite {NVCC}"));
    outcome.has("late.sh.cpp", "fail", "--no-such-flag").has("unknown.sh.cpp", "error", "%{verify}");
}
