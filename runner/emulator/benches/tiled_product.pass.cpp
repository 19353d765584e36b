// A product of matrices: shared memory and barriers.
#include "measure.h"

constexpr int size = 384, tile = 16;

__global__ void multiply(const unsigned* left, const unsigned* right, unsigned* product) {
  __shared__ unsigned a[tile][tile], b[tile][tile];
  const int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * tile + y, column = blockIdx.x * tile + x;
  unsigned sum = 0;
  for (int start = 0; start < size; start += tile) {
    a[y][x] = left[row * size + start + x];
    b[y][x] = right[(start + y) * size + column];
    __syncthreads();
    for (int k = 0; k < tile; ++k) sum += a[y][k] * b[k][x];
    __syncthreads();
  }
  product[row * size + column] = sum;
}

int main() {
  const int rows = size * scale();
  const auto a = random_words(rows * size), b = random_words(size * size, 2);
  std::vector<unsigned> expected(a.size());
  unsigned *left = to_device(a), *right = to_device(b), *product = to_device(expected);
  measure(4 * (2 * a.size() + b.size()),
          [&] { multiply<<<dim3(size / tile, rows / tile), dim3(tile, tile)>>>(left, right, product); });
  for (size_t i = 0; i < a.size(); ++i)
    for (int k = 0; k < size; ++k) expected[i] += a[i / size * size + k] * b[k * size + i % size];
  return to_host(product, a.size()) != expected;
}
