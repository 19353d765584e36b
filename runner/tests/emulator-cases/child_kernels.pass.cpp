// Kernels launch kernels, in each of the ways that order them, and make the device runtime's other calls.
// HARNESS: none
// REQUIRES: nvcc
// ADDITIONAL_COMPILE_FLAGS: -rdc=true

#include <assert.h>

__managed__ int words[64], digits[4], chain;

__global__ void append(int* number, char digit) { *number = 10 * *number + digit; }

__global__ void double_words() { words[threadIdx.x] *= 2; }

__global__ void append_through_child(int* number, char digit) {
  append<<<1, 1, 0, cudaStreamFireAndForget>>>(number, digit);
}

__global__ void count_down(int left) {
  ++chain;
  if (left > 0) count_down<<<1, 1, 0, cudaStreamTailLaunch>>>(left - 1);
}

__global__ void parent() {
  words[threadIdx.x] = threadIdx.x;
  __syncthreads();
  if (threadIdx.x == 63) digits[3] = 9;
  if (threadIdx.x != 0) return;
  append_through_child<<<1, 1, 0, cudaStreamTailLaunch>>>(&digits[0], 3);
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(&digits[0], 4);
  append<<<1, 1, 0, cudaStreamTailLaunch>>>(&digits[3], 8);
  append_through_child<<<1, 1>>>(&digits[0], 1);
  append<<<1, 1>>>(&digits[0], 2);
  double_words<<<1, 64, 0, cudaStreamFireAndForget>>>();

  cudaStream_t first, second;
  cudaEvent_t event;
  cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking);
  cudaStreamCreateWithFlags(&second, cudaStreamNonBlocking);
  cudaEventCreateWithFlags(&event, cudaEventDisableTiming);
  cudaMemsetAsync(&digits[1], 1, 1, first);
  append<<<1, 1, 0, first>>>(&digits[1], 5);
  cudaEventRecord(event, first);
  cudaStreamWaitEvent(second, event, 0);
  cudaMemcpyAsync(&digits[2], &digits[1], sizeof(int), cudaMemcpyDeviceToDevice, second);
  // As Thrust does.
  char* buffer = static_cast<char*>(cudaGetParameterBuffer(64, 9));
  *reinterpret_cast<int**>(buffer) = &digits[2], buffer[8] = 6;
  cudaLaunchDevice((void*)append, buffer, dim3(1), dim3(1), 0, second);
  cudaEventDestroy(event), cudaStreamDestroy(first), cudaStreamDestroy(second);
  count_down<<<1, 1, 0, cudaStreamPerThread>>>(100);
  assert(cudaGetLastError() == cudaSuccess);
}

__global__ void ask(int multiprocessors) {
  int device, found, blocks;
  cudaFuncAttributes attributes;
  assert(cudaGetDevice(&device) == cudaSuccess);
  assert(cudaDeviceGetAttribute(&found, cudaDevAttrMultiProcessorCount, device) == cudaSuccess &&
         found == multiprocessors);
  assert(cudaFuncGetAttributes(&attributes, append) == cudaSuccess && attributes.maxThreadsPerBlock == 1024);
  assert(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, append, 128, 0) == cudaSuccess && blocks > 0);
  if (threadIdx.x == 1) double_words<<<1, 2048>>>();
  __syncthreads();
  assert(cudaPeekAtLastError() == (threadIdx.x == 1 ? cudaErrorInvalidConfiguration : cudaSuccess));
  assert(cudaGetErrorName(cudaGetLastError())[4] == (threadIdx.x == 1 ? 'E' : 'S') &&
         cudaGetLastError() == cudaSuccess);
}

int main() {
  int multiprocessors;
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  parent<<<1, 64>>>();
  append<<<1, 1>>>(&digits[0], 5);
  ask<<<1, 2>>>(multiprocessors);
  assert(cudaDeviceSynchronize() == cudaSuccess);
  assert(digits[0] == 12345 && digits[1] == 15 && digits[2] == 156 && digits[3] == 98 && chain == 101);
  for (int i = 0; i < 64; ++i) assert(words[i] == 2 * i);
}
