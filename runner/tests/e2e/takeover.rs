//! The emulator takes over the static CUDA runtime wherever a program has one.

use std::path::PathBuf;
use std::process::Command;

use crate::ready_made::succeed;
use crate::workspace::{Outcome, Workspace};

/// Doubles a number on the device, or traps on a negative one.
const LIBRARY: &str = r#"__global__ static void kernel(int* number) { if (*number < 0) __trap(); *number *= 2; }
extern "C" int twice(int* number) { kernel<<<1, 1>>>(number); return cudaDeviceSynchronize(); }
"#;

/// Passes its own memory to a library that it links, and to one that it opens twice.
const USES_LIBRARIES: &str = r#"#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
extern "C" int twice(int*);
extern "C" int cudaOwnFunction() { return 1; }
int main(int, char** argv) {
  int* number;
  cudaMallocManaged(&number, sizeof(int));
  *number = cudaOwnFunction();
  twice(number);
  for (int round = 0; round < 2; ++round) {
    void* library = dlopen("./libopened.so", RTLD_NOW);
    *number *= atoi(argv[1]);
    reinterpret_cast<int (*)(int*)>(dlsym(library, "twice"))(number);
    dlclose(library);
  }
  printf("number %d\n", *number);
}
"#;

/// Its first argument says what it does. Toolkits 12 and 13 give `cudaGraphGetEdges` different parameters.
const PROGRAM: &str = r#"#include <cstdio>
#include <cstdlib>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
__device__ int count;
__global__ void add() { count += 1; }
__global__ void late_trap() { __nanosleep(1000000); __trap(); }
__global__ void spin() { while (!*(volatile int*)&count) {} }
int main(int, char** argv) {
  const std::string deed = argv[1];
  if (deed == "streams") {
    cudaStream_t other;
    cudaStreamCreate(&other);
    add<<<1, 1>>>();
    add<<<1, 1, 0, other>>>();
  } else if (deed == "graph") {
    cudaGraph_t graph;
    size_t edges = 0;
    int version = 0;
    cudaFuncAttributes attributes;
    cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal);
    add<<<1, 1>>>();
    add<<<1, 1>>>();
    cudaStreamEndCapture(0, &graph);
#if CUDART_VERSION < 13000
    cudaGraphGetEdges(graph, nullptr, nullptr, &edges);
#else
    cudaGraphGetEdges(graph, nullptr, nullptr, nullptr, &edges);
#endif
    cudaRuntimeGetVersion(&version);
    cudaFuncGetAttributes(&attributes, add);
    printf("%zu edge, toolkit %d, PTX for %d\n", edges, version, attributes.ptxVersion);
  } else if (deed == "fork") {
    add<<<1, 1>>>();
    if (fork() == 0) _exit(cudaDeviceSynchronize());
    int status;
    wait(&status);
    printf("the child got %d\n", WEXITSTATUS(status));
  } else if (deed == "fail") {
    spin<<<1, 1>>>();
    return 5;
  } else {
    late_trap<<<1, 1>>>();
    deed == "_exit" ? _exit(0) : quick_exit(0);
  }
}
"#;

struct Project {
    workspace: Workspace,
    nvcc: PathBuf,
}

impl Project {
    fn new(toolchain: &str) -> Project {
        let workspace = Workspace::empty();
        Project { nvcc: workspace.installed(toolchain).join("bin/nvcc"), workspace }
    }

    fn build(&self, source: &str, arguments: &str) {
        self.workspace.write("source.cu", source);
        succeed(&self.workspace, Command::new(&self.nvcc).arg("source.cu").args(arguments.split(' ')));
    }

    fn exec(&self, line: &str) -> Outcome {
        self.workspace.cudatest(&format!("exec --device emulator {line}"))
    }
}

#[test]
fn each_library_may_have_a_static_runtime_of_its_own() {
    let project = Project::new("nvcc-13.0");
    project.build(LIBRARY, "-shared -Xcompiler -fPIC -rdc=true -o liblinked.so");
    project.build(LIBRARY, "-shared -Xcompiler -fPIC -o libopened.so");
    project.build(USES_LIBRARIES, "-L. -llinked -Xlinker -rpath=$ORIGIN -Xcompiler -no-pie -o program");
    project.exec("-- ./program 3").exits(0, "number 72\n");
    project.exec("-- ./program -1").exits(1, "trap");
    succeed(&project.workspace, Command::new("strip").arg("libopened.so"));
    project.exec("-- ./program 3").exits(3, "the static CUDA runtime in libopened.so");
}

/// Toolkit 12 packs PTX with LZ4, and toolkit 13 with zstd.
fn per_thread_program(toolchain: &str, version: &str) {
    let project = Project::new(toolchain);
    project.build(PROGRAM, "-arch=sm_80 --default-stream per-thread -o program");
    project.exec("-- ./program graph").exits(0, &format!("1 edge, toolkit {version}, PTX for 80\n"));
    // Unlike the ordinary default stream, a thread's own does not order the others.
    project.exec("-- ./program streams").exits(1, "data race");
    project.exec("--sm 75 -- ./program streams").exits(3, "--sm 80");
    project.exec("-- ./program fork").exits(0, "the child got 3\n");
    project.exec("-- ./program _exit").exits(1, "trap");
    project.exec("-- ./program quick_exit").exits(1, "trap");
    project.exec("-- ./program fail").exits(5, "");
}

#[test]
fn toolkit_12_is_taken_over() {
    per_thread_program("nvcc-12.0", "12000");
}

#[test]
fn toolkit_13_is_taken_over() {
    per_thread_program("nvcc-13.0", "13000");
}
