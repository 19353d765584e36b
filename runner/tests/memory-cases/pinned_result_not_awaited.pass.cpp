// Cause: any. A copy to pinned memory may still be on its way until the host waits for it.
// HARNESS: none
#include <cuda_runtime.h>

int main() {
  int *source, *result;
  cudaMalloc(&source, sizeof(int));
  cudaMallocHost(&result, sizeof(int));
  cudaMemset(source, 0, sizeof(int));
  *result = 1;
  cudaMemcpyAsync(result, source, sizeof(int), cudaMemcpyDeviceToHost);
#ifdef FIXED
  cudaStreamSynchronize(0);
#endif
  return *(volatile int*)result;
}
