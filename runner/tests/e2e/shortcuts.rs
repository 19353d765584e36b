//! Replayed steps and precompiled headers leave the code as the plain commands make it.

use std::collections::BTreeMap;
use std::fs;

use crate::workspace::{CLANG, NVCC, NVRTC, Workspace};

/// Enough to make a precompiled header pay.
const TESTS: usize = 14;

fn suite() -> Workspace {
    let workspace = Workspace::with(&[
        ("suite.toml", "name = \"suite\"\ninclude = [\"support\"]\n"),
        (
            "support/unguarded.h",
            "#include <cuda/std/cassert>\ntemplate <int N> __host__ __device__ int twice(int x) { assert(x != N); return 2 * x; }\n",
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
fn clang_cuda_makes_the_same_code() {
    compare(CLANG, |name| name == "test.o");
}

#[test]
fn nvrtc_makes_the_same_code() {
    compare(NVRTC, |name| name.ends_with(".ptx"));
}

#[test]
fn a_header_behind_a_precompiled_one_is_still_an_input() {
    for axes in [CLANG, NVRTC] {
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
