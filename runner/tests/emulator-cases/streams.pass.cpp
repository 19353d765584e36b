// Kernels run beside the host and each other, and streams and events keep their order.
// HARNESS: none

#include <assert.h>
#include <string.h>

constexpr int rounds = 100;

// Three players pass one counter round.
__host__ __device__ void play(volatile int* counter, int player) {
  for (int round = 0; round < rounds; ++round) {
    while (*counter != 3 * round + player);
    *counter = 3 * round + player + 1;
  }
}

__global__ void player(int* counter, int number) { play(counter, number); }

__global__ void fill(unsigned char* bytes) { bytes[threadIdx.x + blockIdx.x * blockDim.x] += threadIdx.x % 7; }

int main() {
  int* counter;
  cudaMallocHost(&counter, sizeof(int));
  *counter = 0;
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaEvent_t start, filled;
  cudaEventCreate(&start);
  cudaEventCreate(&filled);

  // Far more threads than are resident at once.
  constexpr int size = 1 << 18;
  static unsigned char copy[size];
  unsigned char* bytes;
  cudaMalloc(&bytes, size);
  cudaEventRecord(start, first);
  cudaMemsetAsync(bytes, 1, size, first);
  fill<<<size / 256, 256, 0, first>>>(bytes);
  cudaEventRecord(filled, first);
  cudaStreamWaitEvent(second, filled, 0);
  cudaMemcpyAsync(copy, bytes, size, cudaMemcpyDeviceToHost, second);
  assert(cudaStreamSynchronize(second) == cudaSuccess);
  for (int i = 0; i < size; ++i) assert(copy[i] == 1 + i % 256 % 7);
  float milliseconds = 0;
  assert(cudaEventElapsedTime(&milliseconds, start, filled) == cudaSuccess && milliseconds > 0);

  player<<<1, 1, 0, first>>>(counter, 1);
  player<<<1, 1, 0, second>>>(counter, 2);
  assert(cudaStreamQuery(first) == cudaErrorNotReady);
  play(counter, 0);
  assert(cudaDeviceSynchronize() == cudaSuccess && *counter == 3 * rounds);

  // A bad call is reported once, and spoils nothing.
  fill<<<1, 2048>>>(bytes);
  assert(cudaGetLastError() != cudaSuccess && cudaGetLastError() == cudaSuccess);
  assert(cudaMemcpy(copy, bytes + 1, size, cudaMemcpyDeviceToHost) == cudaErrorInvalidValue);
  assert(strcmp(cudaGetErrorName(cudaGetLastError()), "cudaErrorInvalidValue") == 0);

  cudaDeviceProp properties;
  int sms = 0, managed = 0;
  cudaGetDeviceProperties(&properties, 0);
  cudaDeviceGetAttribute(&sms, cudaDevAttrMultiProcessorCount, 0);
  cudaDeviceGetAttribute(&managed, cudaDevAttrConcurrentManagedAccess, 0);
  assert(properties.warpSize == 32 && properties.multiProcessorCount == sms);
  assert(properties.concurrentManagedAccess == managed && properties.memoryPoolsSupported == 1);
  return cudaFree(bytes);
}
