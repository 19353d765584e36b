// The CUDA runtime, for tests that launch kernels of their own.
#pragma once

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

inline void require_success(cudaError_t status, const char* call) {
  if (status != cudaSuccess) {
    printf("%s: %s\n", call, cudaGetErrorString(status));
    exit(1);
  }
}
#define CUDA(call) require_success(call, #call)

inline bool device_is(const char* kind) {
  const char* const device = getenv("CUDATEST_DEVICE");
  return device && strcmp(device, kind) == 0;
}

// Whether the host and a running kernel may use managed memory together.
inline bool has_concurrent_managed_access() {
  int concurrent;
  CUDA(cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, 0));
  return concurrent != 0;
}

// Ends the test with no verdict: the runner reports it as unsupported.
inline void decline(const char* missing) {
  printf("this device lacks %s\n", missing);
  const char* const path = getenv("CUDATEST_REPORT");
  if (FILE* const notes = path ? fopen(path, "a") : nullptr) {
    fprintf(notes, "unsupported %s\n", missing);
  }
  exit(1);
}

// For the body of a host loop that waits for a running kernel. It ends the test if the kernel has faulted.
inline void wait_for_kernel(unsigned spins) {
  const cudaError_t kernel = spins % 1024 ? cudaErrorNotReady : cudaStreamQuery(0);
  if (kernel != cudaErrorNotReady) {
    CUDA(kernel);
  }
  sched_yield();
}
