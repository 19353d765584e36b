// The copies of a batch have no order, so one must not read what another writes.
// HARNESS: none
// REQUIRES: emulator

int main() {
  char* bytes;
  cudaMalloc(&bytes, 48);
  void* targets[] = {bytes + 16, bytes + 32};
  const void* sources[] = {bytes, bytes + 16};
  size_t sizes[] = {16, 16}, first = 0;
  cudaMemcpyAttributes attributes = {cudaMemcpySrcAccessOrderStream};
  return cudaMemcpyBatchAsync(targets, sources, sizes, 2, &attributes, &first, 1, cudaStreamPerThread);
}
