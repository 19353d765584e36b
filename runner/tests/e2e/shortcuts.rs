//! Replayed steps, snapshots and precompiled headers leave the code as the plain commands make it.

use std::collections::BTreeMap;
use std::fs;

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

/// The files that a kept run compiled, by the test's folder name and their own.
fn products(workspace: &Workspace, options: &str, is_product: fn(&str) -> bool) -> (BTreeMap<String, Vec<u8>>, usize) {
    let _ = fs::remove_dir_all(workspace.path("kept"));
    workspace.cudatest(&format!("build suite {options} --keep kept")).exits(0, "");
    let (mut products, mut headers) = (BTreeMap::new(), 0);
    for file in walkdir::WalkDir::new(workspace.path("kept")).min_depth(3).into_iter().flatten() {
        let (folder, name) =
            (file.path().parent().unwrap().file_name().unwrap().to_string_lossy(), file.file_name().to_string_lossy());
        let purpose = folder.split_once('-').unwrap().1;
        headers += usize::from(purpose == "header");
        if purpose.ends_with("pass_cpp") && is_product(&name) {
            products.insert(format!("{purpose}/{}", name.rsplit('.').next().unwrap()), fs::read(file.path()).unwrap());
        }
    }
    (products, headers)
}

/// Each section's bytes. The symbol table is left out, since it names the intermediate files.
fn sections(file: &[u8]) -> Vec<(String, Vec<u8>)> {
    use object::{Object, ObjectSection};
    let Ok(object) = object::File::parse(file) else { return vec![(String::new(), file.into())] };
    let named =
        object.sections().map(|section| (section.name().unwrap().to_string(), section.data().unwrap().to_vec()));
    named.filter(|(name, _)| [".text", ".rodata", ".data"].iter().any(|start| name.starts_with(start))).collect()
}

fn compare(axes: &str, is_product: fn(&str) -> bool) {
    let workspace = suite();
    let (fast, headers) = products(&workspace, axes, is_product);
    let (plain, plain_headers) = products(&workspace, &format!("{axes} --no-shortcuts"), is_product);
    assert!(headers > 0 && plain_headers == 0 && plain.len() > TESTS);
    for (name, content) in &plain {
        assert!(sections(content) == sections(&fast[name]), "{name} differs");
    }
}

#[test]
fn nvcc_makes_the_same_code() {
    compare(NVCC, |name| name.ends_with(".ptx") || name.ends_with(".o"));
}

#[test]
fn nvcc_parses_shared_headers_once() {
    let workspace = suite();
    workspace.cudatest(&format!("build suite {NVCC} --keep kept -j 1 --filter '^[1-4].pass'")).exits(0, "4 built");
    let files = walkdir::WalkDir::new(workspace.path("kept")).into_iter().flatten();
    let names: Vec<_> = files.map(|file| file.path().to_string_lossy().into_owned()).collect();
    let count = |part: &str, end: &str| names.iter().filter(|name| name.contains(part) && name.ends_with(end)).count();
    assert_eq!(count("-resumed/", "/input"), 4 * 4 + 2, "four steps for each test, two for the trivial one");
    // Each of the four tools waits before its main, after the forced includes, and after the tests' header.
    assert!(count("-snapshots/", "") >= 4 * 3, "{names:#?}");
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
fn clang_cuda_makes_the_same_code() {
    compare(CLANG, |name| name == "test.o");
}

#[test]
fn nvrtc_makes_the_same_code() {
    compare(NVRTC, |name| name.ends_with(".ptx"));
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
