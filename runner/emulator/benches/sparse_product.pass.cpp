// A sparse matrix times a vector, with a thread for each row: scattered loads, and loops of unequal length.
#include "measure.h"

__host__ __device__ float row_product(int row, const int* starts, const int* columns, const float* values,
                                      const float* vector) {
  float sum = 0;
  for (int i = starts[row]; i < starts[row + 1]; ++i) sum += values[i] * vector[columns[i]];
  return sum;
}

__global__ void multiply(const int* starts, const int* columns, const float* values, const float* vector, float* out) {
  out[thread_in_grid()] = row_product(thread_in_grid(), starts, columns, values, vector);
}

int main() {
  const int rows = 65536 * scale();
  std::mt19937 random(1);
  std::vector<int> starts{0}, columns;
  std::vector<float> values, vector, expected(rows);
  for (int row = 0; row < rows; ++row) {
    for (int left = 8 + random() % 16; left > 0; --left) {
      columns.push_back(random() % rows);
      values.push_back(random() % 16);
    }
    starts.push_back(columns.size());
    vector.push_back(random() % 16);
  }
  int *device_starts = to_device(starts), *device_columns = to_device(columns);
  float *device_values = to_device(values), *device_vector = to_device(vector), *out = to_device(expected);
  measure(8 * values.size() + 12 * rows,
          [&] { multiply<<<rows / 128, 128>>>(device_starts, device_columns, device_values, device_vector, out); });
  for (int row = 0; row < rows; ++row)
    expected[row] = row_product(row, starts.data(), columns.data(), values.data(), vector.data());
  return to_host(out, rows) != expected;
}
