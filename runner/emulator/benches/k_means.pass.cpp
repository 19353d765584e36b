// Groups points around centres: a search for the nearest, and sums that each block gathers in shared memory.
#include "measure.h"

constexpr int threads = 256, centres = 16, dimensions = 4, rounds = 4, width = dimensions + 1;

__host__ __device__ int nearest(const int* point, const int* means) {
  int best = 0, least = 1 << 30;
  for (int centre = 0; centre < centres; ++centre) {
    int distance = 0;
    for (int axis = 0; axis < dimensions; ++axis) {
      const int offset = point[axis] - means[centre * dimensions + axis];
      distance += offset * offset;
    }
    if (distance < least) best = centre, least = distance;
  }
  return best;
}

// A centre's row of sums ends with the number of its points.
__host__ __device__ int mean(const int* sums, int index) {
  const int* row = sums + index / dimensions * width;
  return row[index % dimensions] / (row[dimensions] > 0 ? row[dimensions] : 1);
}

__global__ void assign(const int* points, const int* means, int* sums) {
  __shared__ int own[centres * width];
  if (threadIdx.x < centres * width) own[threadIdx.x] = 0;
  __syncthreads();
  const int* point = points + thread_in_grid() * dimensions;
  int* row = own + nearest(point, means) * width;
  for (int axis = 0; axis < width; ++axis) atomicAdd(&row[axis], axis < dimensions ? point[axis] : 1);
  __syncthreads();
  if (threadIdx.x < centres * width) atomicAdd(&sums[threadIdx.x], own[threadIdx.x]);
}

__global__ void move(const int* sums, int* means) { means[threadIdx.x] = mean(sums, threadIdx.x); }

int main() {
  const int count = (1 << 17) * scale();
  std::vector<int> points;
  for (unsigned word : random_words(count * dimensions)) points.push_back(word % 256);
  std::vector<int> expected(points.begin(), points.begin() + centres * dimensions), totals(centres * width);
  int *input = to_device(points), *means = to_device(expected), *sums = to_device(totals);
  measure(4 * points.size(), [&] {
    for (int round = 0; round < rounds; ++round) {
      cudaMemset(sums, 0, 4 * totals.size());
      assign<<<count / threads, threads>>>(input, means, sums);
      move<<<1, centres * dimensions>>>(sums, means);
    }
  });
  for (int round = 0; round < rounds; ++round) {
    totals.assign(totals.size(), 0);
    for (int i = 0; i < count; ++i) {
      int* row = &totals[nearest(&points[i * dimensions], expected.data()) * width];
      for (int axis = 0; axis < width; ++axis) row[axis] += axis < dimensions ? points[i * dimensions + axis] : 1;
    }
    for (size_t i = 0; i < expected.size(); ++i) expected[i] = mean(totals.data(), i);
  }
  return to_host(means, expected.size()) != expected;
}
