// Force-included before each test: turns its main into a function that the host and every device thread can call.
// It includes nothing, so a test sees only the headers that it names.
#ifndef CUDATEST_HARNESS_H
#define CUDATEST_HARNESS_H

#ifndef __CUDACC_RTC__
// nvcc names a module after its first external definition. With these first, the name survives edits to the test.
int cuda_thread_count = 1;
int cuda_cluster_size = 1;

extern "C" int cudatest_host_emulated;
#endif

__device__ int cudatest_device_emulated;

__host__ __device__ inline bool cudatest_on_emulator() {
#ifdef __CUDA_ARCH__
  return cudatest_device_emulated != 0;
#else
  return cudatest_host_emulated != 0;
#endif
}

// A main that takes (int, char**) wins overload resolution; the template serves one that takes nothing.
__host__ __device__ int cudatest_main();
template <class... Arguments>
__host__ __device__ int cudatest_main(Arguments...) {
  return cudatest_main();
}

#ifdef __CUDACC_RTC__
#define CUDATEST_HOST_ENTRY
#else
#define CUDATEST_HOST_ENTRY                                                                      \
  extern "C" int cudatest_host_half(int argc, char** argv) { return cudatest_main(argc, argv); } \
  extern "C" const void* cudatest_kernel_address() { return (const void*)cudatest_kernel; }
#endif

// The kernel exists exactly when the test defines main. Each thread has a slot of its own, so that no success can hide
// a failure and the harness needs none of the atomics under test. The upper word says that the thread returned.
#define main(...)                                                                                         \
  __host__ __device__ cudatest_return_type_taker();                                                       \
  __host__ __device__ int cudatest_main(__VA_ARGS__);                                                     \
  extern "C" __global__ void cudatest_kernel(unsigned long long* cudatest_slots, int cudatest_emulated) { \
    cudatest_device_emulated = cudatest_emulated;                                                         \
    const int cudatest_result = cudatest_main(0, (char**)nullptr);                                        \
    cudatest_slots[blockIdx.x * blockDim.x + threadIdx.x] = 1ull << 32 | (unsigned)cudatest_result;       \
  }                                                                                                       \
  CUDATEST_HOST_ENTRY                                                                                     \
  __host__ __device__ int cudatest_main(__VA_ARGS__)

#endif
