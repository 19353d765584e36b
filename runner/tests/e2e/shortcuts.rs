//! Replayed steps, snapshots and precompiled headers leave the code as the plain commands make it.

use std::fs;

use crate::differential::generate::large_header;
use crate::differential::products::Products;
use crate::workspace::{CLANG, NVCC, NVRTC, Outcome, Workspace, wait_until};

/// Enough to make a precompiled header pay.
const TESTS: usize = 8;

fn suite() -> Workspace {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = \"suite\"\ninclude = [\"support\"]\n"),
        (
            "support/unguarded.h",
            "#include <cuda/std/cassert>\n#include <cuda/std/tuple>\ntemplate <int N> __host__ __device__ int twice(int x) { assert(x != N); return 2 * x; }\n",
        ),
        ("support/private.h", "#define PRIVATE\n"),
        (
            "0_includes_more.pass.cpp",
            "//\n#include <unguarded.h>\n#include <private.h>\nint main(int, char**) { return 0; }\n",
        ),
    ]);
    for number in 0..TESTS {
        let body = format!("int main(int n, char**) {{ assert(n < __LINE__); return twice<{}>(n) > 2; }}", number + 2);
        workspace.write(
            format!("suite/{number}.pass.cpp"),
            format!("// Test {number}.\n#include <unguarded.h>\n#ifdef PRIVATE\n#error\n#endif\n{body}\n"),
        );
    }
    workspace
}

#[test]
fn the_real_library_takes_every_shortcut_and_gives_the_same_code() {
    let of_nvcc = ["preprocessor snapshot", "front-end snapshot", "precompiled host header"];
    for (axes, shortcuts) in [(NVCC, &of_nvcc[..]), (CLANG, &["precompiled header"]), (NVRTC, &["precompiled header"])]
    {
        let workspace = suite();
        let build = |options| Products::build(&workspace, &format!("{axes} --filter '^[1-6].pass' {options}"));
        let fast = build("-v");
        fast.assert_same_as(&build("--no-shortcuts"), axes);
        for shortcut in shortcuts {
            fast.outcome.exits(0, &format!("shortcut: {shortcut}: used"));
        }
    }
}

/// Builds tests that all include `header` and then hold `code`, in which the compiler must find fault.
fn assert_all_rejected(axes: &str, header: &str, code: &str, error: &str, declined_because: &str) {
    let header = format!("{}{header}\n#include <more.h>\n", large_header("first"));
    let workspace = Workspace::with(&[
        ("suite.toml", "name = 's'\ninclude = ['support']\n"),
        ("support/shared.h", &header),
        ("support/more.h", "struct More {};\n"),
    ]);
    for number in 0..3 {
        let source = format!("//\n#include <shared.h>\n#define CAT(a, b) a##b\n{code}\nstruct Test{number};\n");
        workspace.write(format!("suite/{number}.compile.pass.cpp"), source);
    }
    let outcome = workspace.cudatest(&format!("build suite {axes} -j 1 -v"));
    outcome.exits(1, "3 fail").exits(1, &format!("declined, because {declined_because}"));
    for test in outcome.results.keys() {
        assert!(outcome.field(test, "output").contains(error), "{}", outcome.text);
    }
}

#[test]
fn a_pragma_that_gcc_would_forget_ends_the_host_header() {
    let header = "#pragma GCC diagnostic push\n#pragma GCC diagnostic error \"-Wconversion\"\n\
                  template <class T> int narrow(T x) { int r = x; return r; }\n#pragma GCC diagnostic pop";
    let reason = "it is not known to handle `#pragma GCC diagnostic error";
    assert_all_rejected(NVCC, header, "int value = narrow(8L);", "conversion", reason);
}

#[test]
fn a_pasted_built_in_macro_has_its_plain_value() {
    let level = "#if CAT(__INCLUDE_, LEVEL__) == 0\n#error in the main file\n#endif";
    assert_all_rejected(NVCC, "", level, "in the main file", "the code uses the clock, or a macro that tells");
    let header = "#define CAT(a, b) a##b\nconstexpr int length = sizeof(CAT(__BASE_, FILE__));";
    let code = "static_assert(length != sizeof(__FILE__), \"the same name\");";
    for axes in [CLANG, NVRTC] {
        assert_all_rejected(axes, header, code, "the same name", "a shared header uses the name of the main file");
    }
}

#[test]
fn a_push_that_clang_would_forget_declines_its_header() {
    let header = "#define VALUE 1\n#pragma push_macro(\"VALUE\")\n#undef VALUE\n#define VALUE 2";
    let code = "#pragma pop_macro(\"VALUE\")\nstatic_assert(VALUE == 2, \"it was popped\");";
    assert_all_rejected(CLANG, header, code, "it was popped", "the shared headers leave a `#pragma push_macro` open");
}

#[test]
fn a_folder_named_debug_is_no_debug_information() {
    let workspace = suite();
    let build = |flag: &str| {
        workspace.write("suite/suite.toml", format!("name = 's'\ninclude = ['support']\n[[rule]]\n{flag}\n"));
        workspace.cudatest(&format!("build suite {NVRTC} -v -j 1 --filter '^[1-3].pass'"))
    };
    build("link_flags = ['-L/build/debug']").exits(0, "precompiled header: used");
    build("flags = ['-lineinfo']").exits(0, "declined, because -lineinfo may let");
}

#[test]
fn nvcc_parses_shared_headers_once() {
    let workspace = suite();
    workspace.cudatest(&format!("build suite {NVCC} --keep kept -j 1 --filter '^[1-4].pass'")).exits(0, "4 built");
    let files = walkdir::WalkDir::new(workspace.path("kept")).into_iter().flatten();
    let names: Vec<_> = files.map(|file| file.path().to_string_lossy().into_owned()).collect();
    let count = |part: &str, end: &str| names.iter().filter(|name| name.contains(part) && name.ends_with(end)).count();
    assert_eq!(count("/resumed", "/input"), 4 * 4 + 2, "four steps for each test, two for the trivial one");
    // Each of the four tools has a folder, and waits before its main, after the forced includes and after the tests' header.
    assert!(count("/snapshots", "") >= 4 * (1 + 3), "{names:#?}");
}

#[test]
fn a_resumed_compile_says_and_sees_what_a_plain_one_does() {
    let workspace = suite();
    let main = "int main(int, char**) { return 0; }\n";
    workspace.write("suite/support/warns.h", "inline int no_result() {}\n");
    workspace.write("suite/support/depth.h", "static_assert(__INCLUDE_LEVEL__ == 1, \"\");\n");
    workspace.write("suite/support/counts.h", "#pragma once\nconstexpr int first = __COUNTER__;\n");
    workspace.write("suite/support/either.h", "#error\n");
    workspace.write("suite/deep/either.h", "static_assert(sizeof(__FILE__) == sizeof(\"deep/either.h\"), \"\");\n");
    let tests = [
        ("warns.pass", "#include <warns.h>\n"),
        ("warns_again.pass", "#include <warns.h>\nstatic void unused() { int spare; }\n"),
        ("depth.pass", "#include <depth.h>\n"),
        ("counts.pass", "#include <counts.h>\n#include <counts.h>\nstatic_assert(__COUNTER__ == first + 1, \"\");\n"),
        ("beside.pass", "#include \"either.h\"\n"),
        ("place.pass", "static_assert(__builtin_FILE()[5] == 'p', \"\");\n"),
        ("quotes_an_early_line.pass", &format!("long4 old;\n{}", "static_assert(true, \"\");\n".repeat(1000))),
        ("once.pass", "#pragma once\n"),
        ("wrong.fail", "\nstatic_assert(__LINE__ != 3, \"\"); // expected-error {{static assertion}}\n"),
    ];
    for (name, code) in tests {
        workspace.write(format!("suite/deep/{name}.cpp"), format!("#include <unguarded.h>\n{code}{main}"));
    }
    let build = |options| {
        let outcome = workspace.cudatest(&format!("build suite/deep {NVCC} --no-cache --show-all {options}"));
        outcome.exits(0, "1 pass, 8 built");
        outcome
    };
    let (fast, plain) = (build(""), build("--no-shortcuts"));
    let said = |outcome: &Outcome, test| outcome.field(test, "output").to_string();
    plain.results.keys().for_each(|test| assert_eq!(said(&fast, test), said(&plain, test), "{test}"));
    assert!(said(&fast, "deep/warns_again.pass.cpp").contains("\"unused\" was declared but never referenced"));
    assert!(said(&fast, "deep/wrong.fail.cpp").contains("compilation of \"deep/wrong.fail.cpp\""));
}

#[test]
fn a_comment_before_the_shared_includes_still_draws_its_warning() {
    let workspace = suite();
    let source = "// ADDITIONAL_COMPILE_OPTIONS_HOST: -Werror=comment\n/* a /* b */\n#include <unguarded.h>\n";
    (0..3).for_each(|number| workspace.write(format!("suite/nested/{number}.compile.pass.cpp"), source));
    for axes in [NVCC, CLANG] {
        workspace.cudatest(&format!("build suite/nested {axes}")).exits(1, "3 fail");
    }
}

#[test]
fn no_snapshot_outlives_a_killed_run() {
    let workspace = suite();
    let folder = workspace.path("suite").canonicalize().unwrap();
    let works_there = |process: &fs::DirEntry| fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd == folder);
    let compilers = || fs::read_dir("/proc").unwrap().flatten().filter(works_there).count();
    let mut run = workspace.command(&format!("build suite {NVCC} -q -j 1")).spawn().unwrap();
    wait_until("snapshots wait", || compilers() > 8);
    run.kill().unwrap();
    run.wait().unwrap();
    wait_until("they are gone", || compilers() == 0);
}

#[test]
fn a_wrong_guess_at_the_module_id_changes_nothing() {
    let workspace = Workspace::with(&[]);
    for (first, status) in [("one", 0), ("two", 0), ("two", 1)] {
        // The kernel's name holds the id, so a mismatch between the passes would fail its launch.
        let source = format!(
            "// HARNESS: none\nint {first} = 1;\nnamespace {{ __global__ void kernel() {{}} }}\n\
             int main() {{ kernel<<<1, 1>>>(); return cudaGetLastError() || cudaDeviceSynchronize() ? 9 : {status}; }}\n"
        );
        workspace.write("suite/a.pass.cpp", source);
        workspace
            .cudatest(&format!("run suite {NVCC} -j 2"))
            .exits(status, ["1 pass", "ended with 1"][status as usize]);
    }
}

#[test]
fn a_header_behind_a_precompiled_one_is_still_an_input() {
    for axes in [NVCC, CLANG, NVRTC] {
        let workspace = suite();
        let run = || workspace.cudatest(&format!("run suite {axes} --filter '^[1-5].pass'"));
        run().exits(0, "5 pass");
        workspace.write(
            "suite/support/unguarded.h",
            "#define assert(x)\ntemplate <int N> __host__ __device__ int twice(int) { return 3; }\n",
        );
        run().exits(1, "5 fail");
    }
}
