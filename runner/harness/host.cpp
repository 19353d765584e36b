// The host side of the harness, compiled once for each configuration and linked with --wrap=main.
// It judges nothing: it appends what happened to the file that CUDATEST_REPORT names.
#include <cuda_runtime_api.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// harness.h defines these when the test has a main. With HARNESS: none there is a real main instead.
extern int cuda_thread_count __attribute__((weak));
extern int cuda_cluster_size __attribute__((weak));
extern "C" {
int cudatest_host_half(int, char**) __attribute__((weak));
const void* cudatest_kernel_address() __attribute__((weak));
int __real_main(int, char**, char**) __attribute__((weak));
int cudatest_host_emulated;
}

namespace {
pid_t test_process;
bool has_device;
// Set once a CUDA error has been noted. The exit status then shows it too, for a script to see.
bool saw_error;
// Set once the host's main is over. CUDA may be shutting down after that.
bool ended;

void append_note(const char* what, const char* detail) {
  if (const char* path = getenv("CUDATEST_REPORT")) {
    char line[512];
    const int length = snprintf(line, sizeof line, "%s %.400s\n", what, detail);
    const int file = open(path, O_WRONLY | O_APPEND | O_CREAT, 0600);
    if (file < 0 || write(file, line, length) != length) {
      perror("cudatest: cannot write the test's report");
      _exit(125);
    }
    close(file);
  }
}

void note(const char* what, const char* detail = "") {
  // A forked child does not speak for the test.
  if (getpid() == test_process) {
    append_note(what, detail);
  }
}

void note(const char* what, int value) {
  char digits[16];
  snprintf(digits, sizeof digits, "%d", value);
  note(what, digits);
}

bool succeeded(const char* what, cudaError_t status) {
  if (status != cudaSuccess) {
    char detail[400];
    snprintf(detail, sizeof detail, "%d %s: %s", int(status), cudaGetErrorName(status), cudaGetErrorString(status));
    note(what, detail);
    saw_error = true;
    fprintf(stderr, "cudatest: %s %s\n", what, detail);
  }
  return status == cudaSuccess;
}

// Whether the kernels that the test launched itself have all started and succeeded.
bool left_no_error() {
  // A framework's case often provokes an error and checks what the call returned, which leaves the last error set. The
  // emulator can tell that from a launch whose refusal went unseen, and reports the latter itself.
  const bool is_left_to_emulator = cudatest_host_emulated && getenv("CUDATEST_CASE");
  return succeeded("device-error", cudaDeviceSynchronize()) &&
         (is_left_to_emulator || succeeded("unchecked-error", cudaGetLastError()));
}

int setting(const char* name, int otherwise) {
  const char* value = getenv(name);
  return value ? atoi(value) : otherwise;
}

cudaError_t launch(unsigned blocks, unsigned threads, void** arguments) {
  if (cuda_cluster_size <= 1) {
    return cudaLaunchKernel(cudatest_kernel_address(), dim3(blocks), dim3(threads), arguments, 0, 0);
  }
#if CUDART_VERSION >= 11080
  cudaLaunchAttribute cluster = {};
  cluster.id = cudaLaunchAttributeClusterDimension;
  cluster.val.clusterDim.x = cuda_cluster_size;
  cluster.val.clusterDim.y = 1;
  cluster.val.clusterDim.z = 1;
  cudaLaunchConfig_t shape = {dim3(blocks), dim3(threads), 0, 0, &cluster, 1};
  return cudaLaunchKernelExC(&shape, cudatest_kernel_address(), arguments);
#else
  return cudaErrorNotSupported;
#endif
}

bool run_device_half() {
  const unsigned blocks = setting("CUDATEST_BLOCKS", cuda_cluster_size);
  const unsigned threads = setting("CUDATEST_THREADS", cuda_thread_count);
  const size_t count = size_t(blocks) * threads;
  const size_t bytes = count * sizeof(unsigned long long);
  void* slots = nullptr;
  void* arguments[] = {&slots, &cudatest_host_emulated};
  if (!left_no_error()) {
    return false;
  }
  note("device-begin", threads);
  if (!succeeded("launch-error", cudaMalloc(&slots, bytes)) ||
      !succeeded("launch-error", cudaMemset(slots, 0, bytes)) ||
      !succeeded("launch-error", launch(blocks, threads, arguments)) ||
      !succeeded("device-error", cudaDeviceSynchronize())) {
    return false;
  }
  unsigned long long* results = static_cast<unsigned long long*>(malloc(bytes));
  bool passed = succeeded("launch-error", cudaMemcpy(results, slots, bytes, cudaMemcpyDeviceToHost));
  const char* path = getenv("CUDATEST_SLOTS");
  FILE* file = passed && path ? fopen(path, "wb") : nullptr;
  if (file && fwrite(results, 1, bytes, file) == bytes && fclose(file) == 0) {
    note("device-end");
  }
  for (size_t i = 0; passed && i < count; ++i) {
    passed = results[i] == 1ull << 32;
  }
  if (file && !passed) {
    note("threads-failed");
  }
  free(results);
  cudaFree(slots);
  return passed;
}

// An ordinary program may end through exit() as well as by returning, and must leave no failed kernel behind.
void end_program(int status) {
  if (!ended && getpid() == test_process) {
    ended = true;
    // A note that the test wrote through a buffer must come before this one.
    fflush(nullptr);
    note("program-end", status);
    if (has_device) {
      left_no_error();
    }
  }
}

// A process's exit status has only 8 bits, and a failure must not read as 0 in them.
int exit_status(int status) { return status & 0xff ? status : status != 0 || saw_error; }

void on_program_exit(int status, void*) {
  end_program(status);
  if ((status & 0xff) == 0 && exit_status(status) != 0) {
    fflush(nullptr);
    _exit(1);
  }
}

// Calls the function of that name in CUDA's libraries, even where this file defines one too.
template <class... Arguments>
int call_cuda(const char* name, Arguments... arguments) {
  // The linker drops the driver from a program whose only calls to it are defined here.
  void* const library = strncmp(name, "cuda", 4) == 0 ? RTLD_NEXT : dlopen("libcuda.so.1", RTLD_LAZY);
  void* const function = library ? dlsym(library, name) : nullptr;
  if (!function) {
    note("unimplemented", name);
    return cudaErrorNotSupported;
  }
  return reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
}

// Notes the failure of a kernel in a context that is about to be destroyed, and would take the evidence with it.
void check_context(void* context) {
  if (has_device && !ended && context && call_cuda("cuCtxPushCurrent_v2", context) == 0) {
    // The driver and the runtime give a kernel's faults the same numbers.
    succeeded("device-error", cudaError_t(call_cuda("cuCtxSynchronize")));
    call_cuda("cuCtxPopCurrent_v2", &context);
  }
}

void check_primary_context(int device) {
  unsigned flags = 0;
  int active = 0;
  void* context = nullptr;
  if (has_device && call_cuda("cuDevicePrimaryCtxGetState", device, &flags, &active) == 0 && active &&
      call_cuda("cuDevicePrimaryCtxRetain", &context, device) == 0) {
    check_context(context);
    call_cuda("cuDevicePrimaryCtxRelease_v2", device);
  }
}

__attribute__((constructor(101))) void on_load(int argc, char** argv) {
  test_process = getpid();
  for (int i = 1; i < argc; ++i) {
    // GoogleTest starts the program again for a death test. Like a forked child, that copy does not speak for the test.
    if (strstr(argv[i], "--gtest_internal_run_death_test") == argv[i]) {
      test_process = 0;
    }
  }
  const char* device = getenv("CUDATEST_DEVICE");
  has_device = !device || strcmp(device, "none") != 0;
  cudatest_host_emulated = device && strcmp(device, "emulator") == 0;
  // What a test printed before it crashed or hung must reach the report.
  setvbuf(stdout, nullptr, _IOLBF, 0);
  note("loaded");
}
}  // namespace

// These stand in front of the calls that erase a kernel's failure. They are weak, so a static runtime still links.
extern "C" {
__attribute__((weak)) cudaError_t cudaDeviceReset() {
  if (has_device && !ended) {
    left_no_error();
  }
  return cudaError_t(call_cuda("cudaDeviceReset"));
}

__attribute__((weak)) cudaError_t cudaThreadExit() { return cudaDeviceReset(); }

__attribute__((weak)) int cuCtxDestroy_v2(void* context) {
  check_context(context);
  return call_cuda("cuCtxDestroy_v2", context);
}

__attribute__((weak)) int cuDevicePrimaryCtxReset_v2(int device) {
  check_primary_context(device);
  return call_cuda("cuDevicePrimaryCtxReset_v2", device);
}
}

// Every sanitizer ends a report with this call, whose default only prints. A finding in a forked child counts too.
extern "C" void __sanitizer_report_error_summary(const char* summary) {
  append_note("sanitizer", summary);
  dprintf(STDERR_FILENO, "%s\n", summary);
}

extern "C" int __wrap_main(int argc, char** argv, char** environment) {
  // Reaching the device first keeps a missing or busy one from looking like the test's own failure.
  note("setup");
  if (has_device && !succeeded("setup-error", cudaFree(nullptr))) {
    return 1;
  }
  note("begin");
  if (!cudatest_host_half) {
    on_exit(on_program_exit, nullptr);
    const int status = __real_main(argc, argv, environment);
    end_program(status);
    return exit_status(status);
  }
  const int status = cudatest_host_half(argc, argv);
  fflush(nullptr);
  note("host-end", status);
  ended = true;
  if (status != 0 || getpid() != test_process) {
    return exit_status(status);
  }
  if (!has_device) {
    note("device-skipped");
    return 0;
  }
  return exit_status(!run_device_half());
}
