#ifndef EXPECT_H
#define EXPECT_H

#include <cuda.h>
#include <dlfcn.h>
#include <stdio.h>

int failures = 0;

void expect(int got, int wanted, const char* call) {
  if (got == wanted) return;
  printf("%s gave %d, not %d\n", call, got, wanted);
  ++failures;
}

#define EXPECT(call, wanted) expect(call, wanted, #call)
#define OK(...) expect(__VA_ARGS__, 0, #__VA_ARGS__)

// Finds a driver function as libcu++ does, without linking the driver.
void* driver_function(const char* name, int version = 12000) {
  const auto look_up =
      reinterpret_cast<decltype(&cuGetProcAddress)>(dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuGetProcAddress_v2"));
  void* function = nullptr;
  EXPECT(look_up(name, &function, version, CU_GET_PROC_ADDRESS_DEFAULT, nullptr), CUDA_SUCCESS);
  return function;
}

#define DRIVER(name) reinterpret_cast<decltype(&name)>(driver_function(#name))

// What main returns. Refused calls have left their error behind.
int verdict() {
  cudaGetLastError();
  return failures;
}

#endif
