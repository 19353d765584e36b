// A transposition through padded tiles of shared memory.
#include "measure.h"

constexpr int width = 2048, tile = 32, rows_at_once = 8;

__global__ void transpose(const unsigned* from, unsigned* to, int height) {
  __shared__ unsigned square[tile][tile + 1];
  const int x = threadIdx.x, left = blockIdx.x * tile, top = blockIdx.y * tile;
  for (int y = threadIdx.y; y < tile; y += rows_at_once) square[y][x] = from[(top + y) * width + left + x];
  __syncthreads();
  for (int y = threadIdx.y; y < tile; y += rows_at_once) to[(left + y) * height + top + x] = square[x][y];
}

int main() {
  const int height = 1024 * scale();
  const auto matrix = random_words(width * height);
  std::vector<unsigned> expected(matrix.size());
  unsigned *from = to_device(matrix), *to = to_device(expected);
  measure(8 * matrix.size(),
          [&] { transpose<<<dim3(width / tile, height / tile), dim3(tile, rows_at_once)>>>(from, to, height); });
  for (size_t i = 0; i < matrix.size(); ++i) expected[i % width * height + i / width] = matrix[i];
  return to_host(to, matrix.size()) != expected;
}
