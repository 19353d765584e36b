// A stand-in for NVIDIA's driver, for faults that need one. It runs no kernel, and says that every thread returned 0.
// The build defines VERSION, the STATUS that a kernel ends with, and the LOCK file that a context holds.
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

enum { COMPUTE_MODE = 20, CAPABILITY_MAJOR = 75, EXCLUSIVE_PROCESS = 3, DEVICE_UNAVAILABLE = 46 };

int cuInit() { return 0; }
int cuDeviceGet() { return 0; }
int cuCtxSetCurrent() { return 0; }
int cuModuleLoadData() { return 0; }
int cuModuleGetFunction() { return 0; }
int cuModuleUnload() { return 0; }
int cuMemAlloc_v2() { return 0; }
int cuMemsetD8_v2() { return 0; }
int cuMemFree_v2() { return 0; }
int cuLaunchKernelEx() { return 0; }
int cuCtxSynchronize() { return STATUS; }

int cuDriverGetVersion(int* version) {
  *version = VERSION;
  return 0;
}

int cuDeviceGetCount(int* count) {
  *count = 1;
  return 0;
}

int cuDeviceGetName(char* name) {
  strcpy(name, "stand-in");
  return 0;
}

int cuDeviceGetAttribute(int* value, int attribute) {
  *value = attribute == CAPABILITY_MAJOR ? 9 : attribute == COMPUTE_MODE ? EXCLUSIVE_PROCESS : 0;
  return 0;
}

int cuDevicePrimaryCtxRetain() {
  return flock(open(LOCK, O_CREAT | O_RDWR, 0600), LOCK_EX | LOCK_NB) == 0 ? 0 : DEVICE_UNAVAILABLE;
}

int cuMemcpyDtoH_v2(uint64_t* results) {
  results[0] = 1ull << 32;
  return 0;
}
