// Heat spreads over a plate: each launch reads five neighbours for every point.
#include "measure.h"

constexpr int width = 512, rounds = 8;

__host__ __device__ float next_value(const float* plate, int x, int y, int height) {
  const int i = y * width + x;
  if (x == 0 || y == 0 || x == width - 1 || y == height - 1) return plate[i];
  return 0.5f * plate[i] + 0.125f * (plate[i - 1] + plate[i + 1] + plate[i - width] + plate[i + width]);
}

__global__ void relax(const float* from, float* to, int height) {
  const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
  to[y * width + x] = next_value(from, x, y, height);
}

int main() {
  const int height = 512 * scale();
  std::vector<float> plate, next(width * height);
  for (unsigned word : random_words(next.size())) plate.push_back(word % 1000);
  float *from = to_device(plate), *to = to_device(next);
  measure(8 * plate.size(), [&] {
    for (int round = 0; round < rounds; ++round, std::swap(from, to))
      relax<<<dim3(width / 32, height / 8), dim3(32, 8)>>>(from, to, height);
  });
  for (int round = 0; round < rounds; ++round, plate.swap(next))
    for (size_t i = 0; i < plate.size(); ++i) next[i] = next_value(plate.data(), i % width, i / width, height);
  return to_host(from, plate.size()) != plate;
}
