// A copy and a fill in two streams share one byte of their last rows.
// HARNESS: none
// REQUIRES: emulator

int main() {
  char *plane, *source;
  cudaStream_t first, second;
  cudaMalloc(&plane, 64 * 4);
  cudaMalloc(&source, 64 * 4);
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaMemcpy2DAsync(plane, 64, source, 64, 21, 2, cudaMemcpyDeviceToDevice, first);
  return cudaMemset2DAsync(plane + 64 + 20, 64, 0, 20, 3, second);
}
