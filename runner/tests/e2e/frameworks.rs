//! Catch2 and GoogleTest: each case is a result of its own.

use std::collections::BTreeSet;

use crate::workspace::{CLANG, NVCC, Outcome, Workspace};

const KERNELS: &str = r#"#include <cstdlib>
#include <unistd.h>
__device__ int count;
__global__ void race() { count += 1; }
__global__ void trap() { __trap(); }
__global__ void gap() { asm volatile("{ .reg .b32 a; .reg .b64 t; mov.b64 t, 0; txq.width.b32 a, [t]; }"); }
"#;

const CATCH2: &str = r#"#include <catch2/catch_test_macros.hpp>
#include "kernels.h"
TEST_CASE("adds") { CHECK(1 + 1 == 2); }
TEST_CASE("-odd, [name] \"with\" \\ <all>*") { CHECK(true); }
TEST_CASE("compares") { int two = 2; SECTION("inner") { INFO("a remark"); REQUIRE(two == 3); } }
TEST_CASE("races") { race<<<2, 1>>>(); CHECK(cudaDeviceSynchronize() == cudaSuccess); }
TEST_CASE("traps unseen") { trap<<<1, 1>>>(); }
TEST_CASE("hangs") { sleep(1000); }
TEST_CASE("leaves early") { exit(0); }
TEST_CASE("skips") { SKIP("not today"); }
TEST_CASE("meets a gap") { gap<<<1, 1>>>(); REQUIRE(cudaDeviceSynchronize() == cudaSuccess); }
TEST_CASE("fails before a gap") { CHECK(1 == 2); gap<<<1, 1>>>(); cudaDeviceSynchronize(); }
TEST_CASE("is hidden", "[.]") { FAIL(); }
TEST_CASE("RACES", "[fast]") {}
TEST_CASE("traps*", "[fast]") {}
TEST_CASE("adds", "[slow]") { race<<<2, 1>>>(); }
"#;

const GTEST: &str = r#"#include <gtest/gtest.h>
#include "kernels.h"
TEST(Math, Adds) { EXPECT_EQ(1 + 1, 2); }
TEST(Math, Compares) { int two = 2; EXPECT_EQ(two, 3); }
TEST(Math, DISABLED_Later) { FAIL(); }
TEST(Kernel, Races) { race<<<2, 1>>>(); EXPECT_EQ(cudaDeviceSynchronize(), cudaSuccess); }
TEST(Process, Crashes) { abort(); }
TEST(Process, LeavesEarly) { exit(0); }
TEST(Process, Skips) { GTEST_SKIP() << "not today"; }
TEST(Kernel, FailsBeforeAGap) { EXPECT_EQ(1, 2); gap<<<1, 1>>>(); cudaDeviceSynchronize(); }
struct Sizes : testing::TestWithParam<int> {};
TEST_P(Sizes, AreSmall) { EXPECT_LT(GetParam(), 2); }
INSTANTIATE_TEST_SUITE_P(Few, Sizes, testing::Values(1, 2));
TEST(KernelDeathTest, Traps) {
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_DEATH((trap<<<1, 1>>>(), exit(cudaDeviceSynchronize() != cudaSuccess)), "");
}
TEST(Process, ChecksAnError) { EXPECT_NE(cudaSetDevice(99), cudaSuccess); }
TEST(Kernel, IsRefusedUnseen) { race<<<1, 2000>>>(); }
"#;

fn suite(framework: &str, cases: &str) -> Workspace {
    let manifest = format!("name = \"suite\"\ntests = [\"*.cu\"]\nframework = \"{framework}\"\ntimeout = 10\n");
    Workspace::with(&[("suite.toml", &manifest), ("kernels.h", KERNELS), ("t.cu", cases)])
}

fn names(outcome: &Outcome) -> BTreeSet<&str> {
    outcome.results.keys().map(String::as_str).collect()
}

#[test]
fn each_catch2_case_answers_for_itself() {
    let workspace = suite("catch2", CATCH2);
    let outcome = workspace.cudatest(&format!("run suite {NVCC} --junit junit.xml"));
    outcome
        .has("t.cu::adds", "pass", "")
        .has(r#"t.cu::-odd, [name] "with" \ <all>*"#, "pass", "")
        .has("t.cu::compares", "fail", "t.cu:5: REQUIRE(two == 3) failed with 2 == 3")
        .has("t.cu::races", "fail", "data race")
        .has("t.cu::RACES", "pass", "")
        .has("t.cu::traps*", "pass", "")
        .has("t.cu::adds (2)", "fail", "data race")
        .has("t.cu::traps unseen", "fail", "trap")
        .has("t.cu::hangs", "timeout", "")
        .has("t.cu::leaves early", "fail", "before its framework had finished the case")
        .has("t.cu::skips", "unsupported", "not today")
        .has("t.cu::meets a gap", "partial", "does not implement")
        .has("t.cu::fails before a gap", "fail", "t.cu:12: CHECK(1 == 2) failed");
    assert_eq!(outcome.results.len(), 13, "{}", outcome.text);
    let detail = outcome.field("t.cu::compares", "diagnostic");
    assert!(detail.contains("in the section inner") && detail.contains("with a remark"), "{detail}");
    assert!(workspace.read("junit.xml").contains(r#"name="t.cu::compares""#));
    workspace.write("kept.jsonl", workspace.read("results.jsonl"));
    workspace.cudatest("report kept.jsonl").exits(3, "13 results");

    workspace.cudatest(&format!("run suite {NVCC} --filter races -- '[fast],[slow]'")).exits(0, "1 pass");
    let hidden = workspace.cudatest(&format!("run suite {NVCC} -- '[.]'"));
    assert_eq!(names(hidden.has("t.cu::is hidden", "fail", "t.cu:13")).len(), 1);
}

#[test]
fn each_gtest_case_answers_for_itself_and_selection_reaches_it() {
    let workspace = suite("gtest", GTEST);
    workspace.write("suite/plain.cu", "int main() { return 0; }\n");
    let run = |options: &str| workspace.cudatest(&format!("run suite {NVCC} {options}"));
    let whole = run("");
    whole
        .has("plain.cu", "pass", "")
        .has("t.cu::Math.Adds", "pass", "")
        .has("t.cu::Math.Compares", "fail", "t.cu:4: Expected equality of these values: two Which is: 2 3")
        .has("t.cu::Math.DISABLED_Later", "unsupported", "disabled")
        .has("t.cu::Kernel.Races", "fail", "data race")
        .has("t.cu::Kernel.FailsBeforeAGap", "fail", "t.cu:10")
        .has("t.cu::Kernel.IsRefusedUnseen", "fail", "unchecked")
        .has("t.cu::KernelDeathTest.Traps", "pass", "")
        .has("t.cu::Process.ChecksAnError", "pass", "")
        .has("t.cu::Process.Crashes", "fail", "SIGABRT")
        .has("t.cu::Process.LeavesEarly", "fail", "before its framework")
        .has("t.cu::Process.Skips", "unsupported", "not today")
        .has("t.cu::Few/Sizes.AreSmall/0", "pass", "")
        .has("t.cu::Few/Sizes.AreSmall/1", "fail", "actual: 2 vs 2");
    assert!(whole.field("t.cu::Kernel.Races", "diagnostic").contains("kernels.h:4"), "{}", whole.text);

    let failed: BTreeSet<_> = names(&whole).into_iter().filter(|name| whole.field(name, "status") == "fail").collect();
    workspace.write("whole.jsonl", workspace.read("results.jsonl"));
    run("--baseline whole.jsonl -- --gtest_filter=Math.Adds").exits(0, "2 pass").exits(0, " 0 vanished");
    assert_eq!(names(&run("--failed")), failed);
    assert_eq!(names(&run("--filter math.a")), ["t.cu::Math.Adds"].into());
    assert_eq!(
        names(&run("--filter '^t.cu$' --filter-out 'Math|Kernel|Process|/1'")),
        ["t.cu::Few/Sizes.AreSmall/0"].into()
    );
    run("--filter nothing").exits(4, "no test is selected");
    let again = workspace.cudatest(whole.field("t.cu::Math.Compares", "reproduce").trim_start_matches("cudatest "));
    assert_eq!(names(&again), ["t.cu::Math.Compares"].into());
    run("--filter Compares --xfail t.cu::Math.Compares").exits(0, "1 xfail");
    assert_eq!(names(run("--filter '^t.cu$' --xfail t.cu --allow race").has("t.cu", "xfail", "")).len(), 1);

    let (first, second) = (run("--shard 1/2"), run("--shard 2/2"));
    let (first, second) = (names(&first), names(&second));
    assert!(first.len().min(second.len()) > 1 && first.is_disjoint(&second) && &first | &second == names(&whole));

    workspace.cudatest(&format!("build suite {NVCC} --archive built.tar")).has("t.cu", "built", "");
    let unpacked = workspace.cudatest("run --archive built.tar");
    assert!(names(&whole).iter().all(|name| unpacked.field(name, "status") == whole.field(name, "status")));

    let through_an_archive = |build: &str, run: &str| {
        workspace.cudatest(&format!("build suite {NVCC} --archive part.tar {build}"));
        workspace.cudatest(&format!("run --archive part.tar {run}"))
    };
    let shards = ["--shard 1/2", "--shard 2/2"].map(|shard| through_an_archive(shard, shard));
    assert_eq!(&names(&shards[0]) | &names(&shards[1]), names(&whole));
    assert_eq!(names(&through_an_archive("--filter Math.Adds", "")), ["t.cu::Math.Adds"].into());

    through_an_archive("--filter Math.Swop", "").exits(4, "no test is selected");

    // A file that does not compile may hold the case that was asked for.
    workspace.write("suite/t.cu", "#error broken\n");
    for options in ["--shard 1/2", "--shard 2/2", "--filter Adds"] {
        run(options).exits(1, "").has("t.cu", "fail", "does not compile");
    }
}

#[test]
fn a_plain_program_beside_the_frameworks_runs_whole_under_clang() {
    let workspace = suite("gtest", "int main() {}\n");
    workspace.cudatest(&format!("run suite {CLANG}")).has("t.cu", "pass", "");
}

#[test]
fn a_program_that_gives_no_cases_does_not_pass() {
    let workspace = suite("gtest", "// Every case is compiled out.\n");
    let ignores_arguments = "namespace testing { void InitGoogleTest(); }\nint main() { testing::InitGoogleTest(); }\n";
    workspace.write("suite/own_main.cu", ignores_arguments);
    let outcome = workspace.cudatest(&format!("run suite {NVCC}"));
    outcome.has("t.cu", "error", "no test case").has("own_main.cu", "error", "did not list its cases");
}
