//! A program that a `RUN:` line starts is judged on the same evidence as any other.

use crate::workspace::{NVCC, Workspace};

/// Its argument says how it goes wrong. It is built once, and the other scripts run it.
const PROGRAM: &str = r#"// HARNESS: none
// RUN: %{build} && cp %t.exe %S/program
#include <cstdlib>
#include <unistd.h>
__global__ void trap() { __trap(); }
__global__ void gap() { unsigned r; asm volatile("vadd.u32.u32.u32 %0, %1, %1;" : "=r"(r) : "r"(1)); }
__global__ void deadlock() { if (threadIdx.x < 32) asm("bar.sync 1, 64;"); else asm("bar.sync 2, 64;"); }
int main(int, char** argv) {
  switch (*argv[1]) {
    case 't': trap<<<1, 1>>>(); cudaDeviceReset(); break;
    case 'd': deadlock<<<1, 64>>>(); break;
    case 'g': gap<<<1, 1>>>(); break;
    case 'l': trap<<<1, 4096>>>(); break;
    case 'e': exit(256);
    case 'q': _exit(0);
    case 's': usleep(200000); break;
    case '3': return 3;
  }
}
"#;

#[test]
fn a_script_cannot_lose_its_programs_failure() {
    let workspace = Workspace::with(&[("build.sh.cpp", PROGRAM)]);
    workspace.cudatest(&format!("run suite {NVCC}")).exits(0, "1 pass");
    let cases = [
        ("./program trap || true", "fail", "the device half failed"),
        ("not ./program trap", "pass", ""),
        ("! ./program trap", "pass", ""),
        ("not ./program trap; ./program trap; true", "fail", "the device half failed"),
        ("not ./program deadlock", "fail", "deadlock"),
        ("./program launch; true", "fail", "left a CUDA error unchecked"),
        ("not ./program launch", "fail", "left a CUDA error unchecked"),
        ("(sleep 0.5; %{exec} ./program 3) &", "fail", "the program ended with 3"),
        ("exit 0\n// RUN: false", "fail", "before its last RUN line"),
        ("true\n// RUN: exec ./program none", "pass", ""),
        ("trap 'exit 0' EXIT; false", "fail", "false` failed"),
        ("! mkdir %t && echo unsupported x >> $CUDATEST_REPORT\n// ALLOW_RETRIES: 1", "fail", "exited with 1"),
        ("./program exit", "fail", "exited with 1"),
        ("./program quit", "fail", "ended before its main returned"),
        ("./program 3 & wait", "fail", "the program ended with 3"),
        ("./program gap", "partial", "vadd"),
        ("./program 3; ./program gap", "fail", "the program ended with 3"),
        ("./program 3; test $? = 3", "pass", ""),
        ("./program sleep | ./program sleep | not grep x", "pass", ""),
    ];
    let name = |index: usize| format!("case{index}.sh.cpp");
    for (index, (line, ..)) in cases.iter().enumerate() {
        workspace.write(format!("suite/{}", name(index)), format!("// RUN: {line}\n"));
    }
    let outcome = workspace.cudatest(&format!("run suite {NVCC} --filter case"));
    cases.iter().enumerate().for_each(|(index, (_, status, reason))| _ = outcome.has(&name(index), status, reason));
}

#[test]
fn a_device_half_that_a_script_cuts_short_is_no_pass() {
    let test = "// RUN: %{build}\n\
                // RUN: %{run} & sh -c 'until grep -q device-begin $CUDATEST_REPORT; do sleep 0.05; done'; kill $!\n\
                int main(int, char**) {\n#ifdef __CUDA_ARCH__\nfor (volatile int spin = 1; spin;) {}\n#endif\nreturn 0; }\n";
    let outcome = Workspace::with(&[("t.sh.cpp", test)]).cudatest(&format!("run suite {NVCC}"));
    outcome.has("t.sh.cpp", "fail", "before its device half did");
}
