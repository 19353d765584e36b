//! Ordinary CUDA programs as tests: `.cu` files, shared sources, variants and arguments.

use crate::workspace::{CLANG, NVCC, NVRTC, PASSES, Workspace, repository};

/// Its threads race unless it is given an argument.
const COUNTER: &str = r#"#include <cstdio>
__device__ int count;
__global__ void add(bool is_safe) {
  if (is_safe) atomicAdd(&count, 1);
  else count += 1;
}
int main(int argc, char**) {
  add<<<2, 32>>>(argc > 1);
  puts("UNSUPPORTED: true");
  return cudaDeviceSynchronize();
}
"#;

#[test]
fn a_file_needs_no_suite_and_takes_arguments() {
    let workspace = Workspace::empty();
    workspace.write("count.cu", COUNTER);
    let racy = workspace.cudatest(&format!("run count.cu {NVCC}"));
    racy.exits(1, "count.cu:5").has("count.cu", "fail", "data race");
    workspace.cudatest(&format!("run count.cu {NVCC} -- safe")).exits(0, "").has("count.cu", "pass", "");
    workspace.cudatest(&format!("run count.cu {NVRTC}")).has("count.cu", "unsupported", "host compiler");
}

#[test]
fn a_file_with_no_suite_runs_in_the_current_folder() {
    let workspace = Workspace::empty();
    workspace.write("in/read.cu", "#include <cstdio>\nint main(int, char** argv) { return !fopen(argv[1], \"r\"); }\n");
    workspace.write("data.txt", "");
    workspace.cudatest(&format!("run in/read.cu {NVCC} -- data.txt")).has("in/read.cu", "pass", "");
    let missing = workspace.cudatest(&format!("run in/read.cu {NVCC} -- 'no such.txt'"));
    missing.has("in/read.cu", "fail", "ended with 1");
    assert!(missing.field("in/read.cu", "reproduce").ends_with(" -- 'no such.txt'"), "{}", missing.text);
}

/// Like its test, it has a kernel and a variable with internal linkage, whose symbols nvcc names after the module.
const SHARED: &str = r#"namespace { __device__ int value; __global__ void kernel(int v) { value = v * FACTOR; } }
int scaled(int v) { kernel<<<1, 1>>>(v); cudaMemcpyFromSymbol(&v, value, sizeof v); return v; }
"#;
const USES_SHARED: &str = r#"// %PARAM% INPUT in 1:2:3
// UNSUPPORTED: in_3
namespace { __device__ int value; __global__ void kernel(int v) { value = v; } }
int scaled(int);
int main() {
  int own = 7;
  kernel<<<1, 1>>>(own);
  const int result = scaled(INPUT);
  cudaMemcpyFromSymbol(&own, value, sizeof own);
  return result != EXPECTED || own != 7;
}
"#;
const SHARING_SUITE: &str = r#"name = "suite"
tests = ["**/*.cu"]
sources = ["./lib/test.cu"]
[[rule]]
when = "in_1"
define = ["EXPECTED=10"]
[[rule]]
when = "in_2"
define = ["EXPECTED=40"]
"#;

fn shared_sources_and_variants(axes: &str) {
    let workspace = Workspace::with(&[("suite.toml", SHARING_SUITE), ("test.cu", USES_SHARED)]);
    let run_with = |factor: &str| {
        workspace.write("suite/lib/test.cu", SHARED.replace("FACTOR", factor));
        workspace.cudatest(&format!("run suite {axes}"))
    };
    let first = run_with("10");
    first.has("test.cu[in_1]", "pass", "").has("test.cu[in_2]", "fail", "").has("test.cu[in_3]", "unsupported", "in_3");
    assert_eq!(first.results.len(), 3, "{}", first.text);
    let again = workspace.cudatest(first.field("test.cu[in_2]", "reproduce").trim_start_matches("cudatest "));
    assert!(again.results.len() == 1 && again.cached("test.cu[in_2]"), "{}", again.text);

    run_with("20").has("test.cu[in_1]", "fail", "").has("test.cu[in_2]", "pass", "");
    run_with("@").exits(3, "the shared source lib/test.cu: it does not compile").has("test.cu[in_1]", "error", "");
}

#[test]
fn variants_link_the_shared_sources_under_nvcc() {
    shared_sources_and_variants(NVCC);
}

#[test]
fn variants_link_the_shared_sources_under_clang() {
    shared_sources_and_variants(CLANG);
}

#[test]
fn device_code_calls_into_a_shared_source_and_a_race_there_has_its_line() {
    let manifest = "name = \"suite\"\ntests = [\"*.cu\"]\nsources = [\"lib.cu\"]\n[[rule]]\nflags = [\"-rdc=true\"]\n";
    let test = "__device__ void add();\n__global__ void kernel() { add(); }\nint main() { kernel<<<2, 1>>>(); }\n";
    let library = "__device__ int count;\n\n__device__ void add() { count += 1; }\n";
    let workspace = Workspace::with(&[("suite.toml", manifest), ("a.cu", test), ("lib.cu", library), ("b.cu", "")]);
    let outcome = workspace.cudatest(&format!("run suite {NVCC}"));
    outcome.exits(1, "lib.cu:3").has("a.cu", "fail", "data race").has("b.cu", "fail", "does not link");
}

#[test]
fn a_test_like_file_is_never_left_out_in_silence() {
    let cases = "#include <gtest/gtest.h>\nnamespace { TEST(A, B) {} }\n";
    let workspace = Workspace::with(&[("a.pass.cpp", PASSES), ("cases.cu", cases), ("helper.cu", "void f() {}\n")]);
    let listed = workspace.cudatest(&format!("list suite {NVRTC}"));
    listed.exits(0, "left out, since neither `tests` nor `exclude` matches: suite/cases.cu\n");
    workspace.write("suite/suite.toml", "name = 'suite'\ntests = ['*.cuda']\n");
    workspace.cudatest(&format!("list suite {NVRTC}")).exits(0, "has `*.cuda`, which matches no file");
    workspace.cudatest("lint suite").exits(1, "suite/cases.cu: it looks like a test").exits(1, "1 findings");
}

#[test]
fn init_recognises_programs_their_framework_and_their_sources() {
    let workspace = Workspace::empty();
    workspace.write("tree/a.cu", "#include \"own_macros.h\"\nMY_TEST(\"adds\", \"[tag]\") {}\n");
    workspace.write("tree/deep/b.cpp", "#include <catch2/catch_test_macros.hpp>\nTEST_CASE(\"b\") {}\n");
    workspace.write("tree/kernels.cu", "__global__ void kernel() {}\n");
    workspace.write("tree/other.cpp", "#include <gtest/gtest.h>\nTEST(A, B) {}\n");
    workspace.write("tree/build/CMakeCache.txt", "");
    workspace.write("tree/build/CMakeCUDACompilerId.cu", PASSES);
    let outcome = workspace.cudatest("init tree");
    outcome.exits(0, "left out: tree/other.cpp (it uses gtest, and a suite has one framework)").exits(0, "for 2 tests");
    let manifest = workspace.read("tree/suite.toml");
    for line in [r#"framework = "catch2""#, r#"sources = ["kernels.cu"]"#] {
        assert!(manifest.lines().any(|own| own == line), "{manifest}");
    }
    let listed = workspace.cudatest(&format!("list tree {NVRTC}"));
    assert_eq!(Vec::from_iter(listed.results.keys()), ["a.cu", "deep/b.cpp"]);
}

#[test]
fn the_manuals_first_example_ends_in_a_race_report() {
    let page = std::fs::read_to_string(repository("docs/projects.md")).unwrap();
    let block = |kind: &str| page.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap();
    let workspace = Workspace::empty();
    workspace.write("tests/sum.cu", block("cpp"));
    let commands = block("sh").lines().filter_map(|line| line.split('#').next()?.strip_prefix("cudatest "));
    let outcomes: Vec<_> = commands.map(|command| workspace.cudatest(command)).collect();
    let last = outcomes.last().unwrap();
    last.exits(1, "").has("sum.cu::Sum.AddsABlock", "fail", "data race");
    let message = block("text").lines().nth(1).unwrap().trim();
    assert_eq!(last.field("sum.cu::Sum.AddsABlock", "message"), message);
}

#[test]
fn a_launch_in_another_thread_or_after_main_is_watched_too() {
    let refused = "#include <thread>\n__global__ void kernel() {}\n\
                   int main() { std::thread([] { kernel<<<1, 2000>>>(); }).join(); }\n";
    let late = "__global__ void kernel() { __trap(); }\nstruct Late { ~Late() { kernel<<<1, 1>>>(); } } late;\nint main() {}\n";
    let workspace = Workspace::empty();
    workspace.write("refused.cu", refused);
    workspace.write("late.cu", late);
    let outcome = workspace.cudatest(&format!("run refused.cu late.cu {NVCC}"));
    outcome.has("refused.cu", "fail", "from a kernel launch").has("late.cu", "fail", "trap");
}
