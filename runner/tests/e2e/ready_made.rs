//! Programs that others built: `cudatest exec` and `cudatest run --ctest`.

use std::io::Write;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};

use crate::workspace::Workspace;

/// Its first argument says what its kernel does, and its second is its exit status.
const PROGRAM: &str = r#"#include <cstdio>
#include <cstdlib>
__device__ int count;
__global__ void kernel(char deed) {
  if (deed == 'r') count += 1;
  else if (deed == 't') __trap();
  else atomicAdd(&count, 1);
}
int main(int, char** argv) {
  kernel<<<2, argv[1][0] == 'l' ? 2000 : 32>>>(argv[1][0]);
  int counted = 0;
  if (argv[1][0] == 's') cudaMemcpyFromSymbol(&counted, count, sizeof counted);
  printf("counted %d\n", counted);
  return atoi(argv[2]);
}
"#;

pub fn succeed(workspace: &Workspace, command: &mut Command) -> String {
    let output = command.current_dir(workspace.path("")).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{command:?}\n{text}");
    text
}

#[test]
fn exec_runs_what_nvcc_builds_by_default() {
    let workspace = Workspace::empty();
    workspace.write("program.cu", PROGRAM);
    let nvcc = workspace.installed("nvcc-13.0").join("bin/nvcc");
    succeed(&workspace, Command::new(&nvcc).args(["program.cu", "-o", "program"]));
    succeed(
        &workspace,
        Command::new(&nvcc).args(["program.cu", "-gencode=arch=compute_90,code=sm_90", "-o", "no-ptx"]),
    );
    succeed(&workspace, Command::new("strip").args(["program", "-o", "stripped"]));
    let exec = |line: &str| workspace.cudatest(&format!("exec --device emulator {line}"));

    assert_eq!(exec("-- ./program safe 0").exits(0, "").text, "counted 64\n");
    assert_eq!(exec("./program safe 7").exits(7, "").text, "counted 64\n");
    exec("-- ./program race 0").exits(1, "data race").exits(1, "-lineinfo");
    exec("-- ./program race 7").exits(7, "data race");
    exec("--allow race -- ./program race 0").exits(0, "");
    exec("--allow race -- ./program trap 0").exits(1, "trap");
    exec("-- ./program launch-too-much 0").exits(1, "unchecked");
    exec("-- sh -c './program trap 0; true'").exits(1, "trap");
    exec("-- ./no-ptx safe 0").exits(3, "PTX");
    exec("-- ./stripped safe 0").exits(3, "-cudart");
    exec("--allow partial -- ./no-ptx safe 0").exits(0, "partial");
    exec("--allow partial -- sh -c './no-ptx safe 0; ./program race 0'").exits(1, "data race");
    exec("-- program").exits(2, "did you mean ./program?");
}

#[test]
fn exec_passes_on_input_output_and_signals() {
    let workspace = Workspace::empty();
    let mut filter = workspace.command("exec --device emulator -- sh -c 'tr a b; echo $OWN >&2'");
    let piped = filter.env("OWN", "kept").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let child = piped.spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(b"a\xff").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&output.stdout[..], &output.stderr[..]), (&b"b\xff"[..], &b"kept\n"[..]));

    let crash = workspace.command("exec --device emulator -- sh -c 'kill -SEGV $$'").status().unwrap();
    assert_eq!(crash.signal(), Some(11));
    workspace.cudatest("exec --device emulator --timeout 0.2 -- sleep 600").exits(124, "still running");
}

#[test]
#[ignore = "needs CMake"]
fn a_script_needs_no_first_line_but_a_damaged_program_is_no_script() {
    let workspace = listing(
        "add_test(script ./script 7)\nadd_test(damaged ./damaged)\nset_tests_properties(damaged PROPERTIES WILL_FAIL ON)",
    );
    for (name, content) in [("build/script", "test $1 = 7 || exit 5"), ("build/damaged", "\x7fELF\0\0")] {
        workspace.write_script(name, "");
        workspace.write(name, content);
    }
    workspace.cudatest("run --ctest build").has("script", "pass", "").has("damaged", "error", "Exec format error");
    workspace.cudatest("exec --device emulator -- build/script 8").exits(5, "");
}

/// A build folder whose tests are these lines of CMake.
fn listing(tests: &str) -> Workspace {
    let workspace = Workspace::empty();
    let define = "macro(t name script)\n add_test(${name} sh -c \"${script}\")\n \
                  set_tests_properties(${name} PROPERTIES LABELS all ${ARGN})\nendmacro()\n";
    workspace.write("build/CTestTestfile.cmake", format!("{define}{tests}"));
    workspace
}

#[test]
#[ignore = "needs CMake"]
fn each_verdict_is_the_one_that_ctest_gives() {
    let workspace = listing(
        r#"t(pass.plain "true")
t(fail.plain "exit 3")
t(pass.will_fail "exit 3" WILL_FAIL ON)
t(fail.will_fail "true" WILL_FAIL ON)
t(fail.crash "kill -SEGV $$" WILL_FAIL ON)
t(pass.required "echo fine && exit 3" PASS_REGULAR_EXPRESSION "^f[a-z]+")
t(fail.required "echo x && echo fine" PASS_REGULAR_EXPRESSION "^fine")
t(fail.forbidden_in_the_middle "seq 99999 && echo bad && seq 99999" FAIL_REGULAR_EXPRESSION "bad")
t(pass.forbidden_is_expected "echo bad" FAIL_REGULAR_EXPRESSION "bad" WILL_FAIL ON)
t(unsupported.status "exit 77" SKIP_RETURN_CODE 77)
t(unsupported.output "echo later && exit 1" SKIP_REGULAR_EXPRESSION "later")
t(unsupported.disabled "exit 1" DISABLED ON)
t(timeout.own "sleep 600" TIMEOUT 1 WILL_FAIL ON)
t(pass.folder "test -f here" WORKING_DIRECTORY inner)
t(pass.environment "test $A$OWN = 1:2kept" ENVIRONMENT A=1 ENVIRONMENT_MODIFICATION A=path_list_append:2)
t(error.files "true" REQUIRED_FILES absent)
t(pass.cleanup "rm made" FIXTURES_CLEANUP made)
t(pass.user "test -f made" FIXTURES_REQUIRED made)
t(pass.setup "sleep 0.3 && touch made" FIXTURES_SETUP made)
t(error.user "true" FIXTURES_REQUIRED broken)
t(fail.setup "exit 1" FIXTURES_SETUP broken)
t(pass.later "test -f earlier" DEPENDS pass.earlier)
t(pass.earlier "sleep 0.3 && touch earlier")
t(pass.lock1 "mkdir held && sleep 0.3 && rmdir held" RESOURCE_LOCK held)
t(pass.lock2 "mkdir held && sleep 0.3 && rmdir held" RESOURCE_LOCK held)
t(pass.alone "mkdir held && sleep 0.3 && rmdir held" RUN_SERIAL ON)
t(fail.late_output "(sleep 0.3 && echo bad) & true" FAIL_REGULAR_EXPRESSION bad)
t(pass.server "cp /bin/true built && (sleep 20 >/dev/null 2>&1 & echo $! >server)" FIXTURES_SETUP server)
t(pass.client "sleep 0.2 && grep -q sleep /proc/`cat server`/cmdline && kill `cat server`" FIXTURES_REQUIRED server)
add_test(pass.built_by_a_fixture ./built)
set_tests_properties(pass.built_by_a_fixture PROPERTIES FIXTURES_REQUIRED server)
add_test(error.not_built no-such-program)
"#,
    );
    workspace.write("build/inner/here", "");
    let ours = workspace.finish(workspace.command("run --ctest build -j 8").env("OWN", "kept"));
    let mut ctest = Command::new("ctest");
    ctest
        .args(["--output-junit", "theirs.xml"])
        .env("OWN", "kept")
        .current_dir(workspace.path("build"))
        .output()
        .unwrap();
    let theirs = workspace.read("build/theirs.xml");
    let theirs = roxmltree::Document::parse(&theirs).unwrap();
    let cases: Vec<_> = theirs.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    assert_eq!((cases.len(), ours.results.len()), (31, 31), "{}", ours.text);
    for case in cases {
        let name = case.attribute("name").unwrap();
        let status = name.split('.').next().unwrap();
        ours.has(name, status, "");
        let agrees = match case.attribute("status").unwrap() {
            "run" => status == "pass",
            "fail" => ["fail", "timeout"].contains(&status),
            _ => ["unsupported", "error"].contains(&status),
        };
        assert!(agrees, "{name} is {:?} under CTest", case.attribute("status"));
    }

    let alone = workspace.cudatest("run --ctest build --filter pass.user");
    assert_eq!(Vec::from_iter(alone.exits(0, "").results.keys()), ["pass.cleanup", "pass.setup", "pass.user"]);
    let again = workspace.cudatest(ours.field("fail.plain", "reproduce").trim_start_matches("cudatest "));
    assert_eq!(again.has("fail.plain", "fail", "exited with 3").results.len(), 1);
}

#[test]
#[ignore = "needs CMake"]
fn what_cannot_be_honoured_is_refused_by_name() {
    let workspace = listing(
        r#"add_test(a true)
set_tests_properties(a PROPERTIES TIMEOUT_AFTER_MATCH "1;go")"#,
    );
    workspace.cudatest("run --ctest build").exits(1, "").has("a", "error", "TIMEOUT_AFTER_MATCH");
    // Only CTest 3.28 and later can list a generated file of resources, so here the listing is written out.
    let test = |name: &str, property: &str, value: &str| {
        format!(
            r#"{{"name": "{name}", "command": ["/bin/true"], "properties": [{{"name": "{property}", "value": {value}}}]}}"#
        )
    };
    let needing =
        |kind: &str| test(kind, "RESOURCE_GROUPS", &format!(r#"[{{"requirements": [{{".type": "{kind}"}}]}}]"#));
    let tests = [test("spec", "GENERATED_RESOURCE_SPEC_FILE", "\"spec.json\""), needing("gpus"), needing("ports")];
    workspace.write("listing.json", format!("{{\n\"tests\": [{}]}}", tests.join(",")));
    workspace.write_script("newer-ctest", "cat ../listing.json");
    workspace.write(
        "build/CMakeCache.txt",
        format!("CMAKE_CTEST_COMMAND:INTERNAL={}", workspace.path("newer-ctest").display()),
    );
    workspace.cudatest("run --ctest build").has("gpus", "pass", "").has("ports", "error", "RESOURCE_GROUPS");
    workspace.cudatest("run --ctest .").exits(2, "has no CTestTestfile.cmake");
    listing("").cudatest("run --ctest build").exits(4, "lists no test");
    listing("t(a true DEPENDS b)\nt(b true DEPENDS a)").cudatest("run --ctest build").exits(2, "wait for each other");
}

#[test]
#[ignore = "needs CMake"]
fn the_users_variables_stay_out_of_the_reports() {
    let workspace = listing("t(a false)");
    let outcome = workspace.finish(workspace.command("run --ctest build --keep kept").env("TOKEN", "hush"));
    let output = outcome.field("a", "output");
    assert!(output.contains("run.sh") && !output.contains("hush"), "{output}");
}

#[test]
#[ignore = "needs CMake"]
fn a_baseline_does_not_excuse_another_failing_case_of_the_same_program() {
    let workspace = listing(r#"t(all "cat printed && false")"#);
    let run_printing = |cases: &[&str], options: &str| {
        let lines = cases.iter().map(|case| format!("[  FAILED  ] {case}\n"));
        workspace.write("build/printed", lines.collect::<String>());
        workspace.cudatest(&format!("run --ctest build {options}"))
    };
    run_printing(&["A.One"], "--json before.jsonl").exits(1, "A.One");
    run_printing(&["A.One"], "--baseline before.jsonl").exits(0, "1 old failure");
    run_printing(&["A.One", "A.Two"], "--baseline before.jsonl").exits(1, "1 new failure");
}

const CMAKE_PROJECT: &str = r#"cmake_minimum_required(VERSION 3.22)
project(counting CXX CUDA)
enable_testing()
find_package(GTest CONFIG REQUIRED)
add_library(kernels SHARED kernels.cu)
add_executable(cases cases.cpp)
target_link_libraries(cases kernels GTest::gtest_main)
add_executable(program program.cu)
add_test(NAME cases COMMAND cases)
add_test(NAME safe COMMAND program safe 0)
add_test(NAME race COMMAND program race 0)
add_test(NAME expected_trap COMMAND program trap 1)
add_test(NAME race_is_no_failure COMMAND program race 1)
add_test(NAME launched COMMAND ${LAUNCHER} exec --device emulator -- $<TARGET_FILE:program> safe 0)
add_test(NAME launched_race COMMAND ${LAUNCHER} exec --device emulator -- $<TARGET_FILE:program> race 0)
set_tests_properties(safe launched PROPERTIES PASS_REGULAR_EXPRESSION "counted 64" ENVIRONMENT LD_LIBRARY_PATH=/none)
set_tests_properties(expected_trap race_is_no_failure launched_race PROPERTIES WILL_FAIL ON)
"#;

#[test]
#[ignore = "needs CMake"]
fn a_project_built_with_cmakes_defaults_runs_with_every_check() {
    let workspace = Workspace::empty();
    workspace.write("CMakeLists.txt", CMAKE_PROJECT);
    workspace.write("program.cu", PROGRAM);
    let kernels = "__device__ int count;\n__global__ void add() { count += 1; }\n\
                   int count_in(int blocks) { add<<<blocks, 1>>>(); return cudaDeviceSynchronize(); }\n";
    workspace.write("kernels.cu", kernels);
    let cases = "#include <gtest/gtest.h>\nint count_in(int);\n\
                 TEST(Count, Alone) { EXPECT_EQ(count_in(1), 0); }\nTEST(Count, Together) { EXPECT_EQ(count_in(2), 0); }\n";
    workspace.write("cases.cpp", cases);
    let settings = [
        format!("-DCMAKE_CUDA_COMPILER={}/bin/nvcc", workspace.installed("nvcc-13.0").display()),
        format!("-DCMAKE_PREFIX_PATH={}", workspace.installed("gtest").display()),
        format!("-DLAUNCHER={}", env!("CARGO_BIN_EXE_cudatest")),
    ];
    succeed(&workspace, Command::new("cmake").args(["-B", "build"]).args(settings));
    succeed(&workspace, Command::new("cmake").args(["--build", "build"]));

    let outcome = workspace.cudatest("run --ctest build");
    for (tests, status, words) in [
        (["safe", "expected_trap", "launched"].as_slice(), "pass", ""),
        (&["cases", "race", "race_is_no_failure", "launched_race"], "fail", "data race"),
    ] {
        tests.iter().for_each(|test| _ = outcome.has(test, status, words));
    }
    let split = workspace.cudatest("run --ctest build --cases");
    split
        .has("cases::Count.Alone", "pass", "")
        .has("cases::Count.Together", "fail", "data race")
        .has("launched", "pass", "");
    succeed(&workspace, Command::new("ctest").args(["--test-dir", "build", "-R", "^launched$"]));
}
