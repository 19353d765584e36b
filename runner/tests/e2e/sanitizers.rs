//! The profiles that check the host half.

use crate::workspace::{CLANG, NVCC, NVRTC, Workspace};

/// Publishes plain data from one thread to another. `WRITER` and `READER` are the two sides of the hand-over.
const HAND_OVER: &str = r#"#include <pthread.h>
int data, flag;
void store(int order) { __atomic_store_n(&flag, 1, order); }
void await(int order) { while (!__atomic_load_n(&flag, order)) {} }
void fence(int order) { __atomic_thread_fence(order); }
enum { relaxed = __ATOMIC_RELAXED, acquire = __ATOMIC_ACQUIRE, release = __ATOMIC_RELEASE };
void* publish(void*) { data = 1; WRITER; return nullptr; }
int main(int, char**) {
#ifndef __CUDA_ARCH__
  pthread_t writer;
  pthread_create(&writer, nullptr, publish, nullptr);
  READER;
  if (data != 1) return 1;
  pthread_join(writer, nullptr);
#endif
  return 0;
}
"#;

/// Makes the emulator's threads allocate, copy from and to the host's memory, and call back into the program.
const USES_THE_DEVICE: &str = r#"// HARNESS: none
__global__ void increment(int* values) { values[threadIdx.x]++; }
int values[64];
int main() {
  int* on_device;
  cudaMalloc(&on_device, sizeof values);
  values[3] = 1;
  cudaMemcpy(on_device, values, sizeof values, cudaMemcpyHostToDevice);
  increment<<<1, 64>>>(on_device);
  cudaMemcpy(values, on_device, sizeof values, cudaMemcpyDeviceToHost);
  cudaLaunchHostFunc(0, [](void*) { values[3]++; }, nullptr);
  cudaDeviceSynchronize();
  return values[3] != 3;
}
"#;

fn hand_over(writer: &str, reader: &str) -> String {
    HAND_OVER.replace("WRITER", writer).replace("READER", reader)
}

fn on_the_host(statements: &str) -> String {
    format!("int main(int argc, char**) {{\n#ifndef __CUDA_ARCH__\n{statements}\n#endif\nreturn 0;\n}}\n")
}

#[test]
fn tsan_fails_a_weakened_order_and_accepts_fences() {
    let weakened = hand_over("store(relaxed)", "await(acquire)");
    let workspace = Workspace::with(&[
        ("device.pass.cpp", USES_THE_DEVICE),
        ("weak_store.runfail.cpp", &weakened),
        ("allowed.pass.cpp", &format!("// ALLOW: race\n{weakened}")),
        ("release_fence.pass.cpp", &hand_over("fence(release); store(relaxed)", "await(acquire)")),
        ("acquire_fence.pass.cpp", &hand_over("store(release)", "await(relaxed); fence(acquire)")),
        ("weak_fence.pass.cpp", &hand_over("fence(acquire); store(relaxed)", "await(relaxed); fence(acquire)")),
    ]);
    for compiler in [NVCC, CLANG] {
        let outcome = workspace.cudatest(&format!("run suite {compiler} --profile tsan"));
        outcome.exits(1, "4 pass");
        for racy in ["weak_store.runfail.cpp", "weak_fence.pass.cpp"] {
            outcome.has(racy, "fail", "ThreadSanitizer: data race").has(racy, "fail", racy);
        }
    }
}

#[test]
fn asan_fails_an_overflow_and_a_leak_even_from_an_archive() {
    let workspace = Workspace::with(&[
        ("device.pass.cpp", USES_THE_DEVICE),
        ("overflow.runfail.cpp", &on_the_host("int* one = new int[1]; return one[argc];")),
        ("leak.pass.cpp", &on_the_host("for (int i = 0; i < 10; ++i) new int;")),
        ("own_failure.pass.cpp", &on_the_host("for (int i = 0; i < 10; ++i) new int; return 3;")),
    ]);
    workspace.cudatest(&format!("build suite {NVCC} --profile asan --archive a.tar")).exits(0, "");
    let outcome = workspace.cudatest("run --archive a.tar");
    outcome.exits(1, "").has("device.pass.cpp", "pass", "").has("own_failure.pass.cpp", "fail", "returned 3");
    outcome.has("overflow.runfail.cpp", "fail", "AddressSanitizer: heap-buffer-overflow");
    outcome.has("leak.pass.cpp", "fail", "leaked");
}

#[test]
fn ubsan_fails_an_overflow_that_a_script_expects_to_fail() {
    let overflows = on_the_host("volatile int sum = 2147483647; sum = sum + argc;");
    let workspace = Workspace::with(&[
        ("device.pass.cpp", USES_THE_DEVICE),
        ("overflow.sh.cpp", &format!("// RUN: %build\n// RUN: not %run\n{overflows}")),
    ]);
    let outcome = workspace.cudatest(&format!("run suite {NVCC} --profile ubsan"));
    outcome.exits(1, "").has("device.pass.cpp", "pass", "");
    outcome.has("overflow.sh.cpp", "fail", "UndefinedBehaviorSanitizer: signed-integer-overflow");
}

#[test]
fn a_sanitizer_that_cannot_apply_is_refused() {
    let workspace = Workspace::with(&[("device.pass.cpp", USES_THE_DEVICE)]);
    workspace.cudatest(&format!("run suite {NVRTC} --profile tsan")).exits(2, "NVRTC builds none");
    // A gcc whose package of the runtime is not installed.
    workspace.write_script("g++", r#"exec g++ "${@/#-fsanitize=thread/-labsent-tsan}""#);
    workspace
        .cudatest(&format!("run suite {NVCC} --host ./g++ --profile tsan"))
        .exits(3, "install its runtime (libtsan)");
}
