// A search of a graph, with a launch for each level and a queue that atomics fill.
#include "measure.h"

constexpr int degree = 6;

__global__ void expand(const int* edges, int* levels, const int* queue, int length, int* next, int* next_length,
                       int level) {
  if (thread_in_grid() >= length) return;
  const int node = queue[thread_in_grid()];
  for (int edge = node * degree; edge < (node + 1) * degree; ++edge)
    if (atomicCAS(&levels[edges[edge]], -1, level) == -1) next[atomicAdd(next_length, 1)] = edges[edge];
}

int main() {
  const int nodes = 100'000 * scale();
  std::vector<int> edges, expected(nodes, -1), order{0};
  for (unsigned word : random_words(nodes * degree)) edges.push_back(word % nodes);
  expected[0] = 0;
  int *device_edges = to_device(edges), *levels = to_device(expected), *next_length = to_device(order);
  int *queue = to_device(std::vector<int>(nodes)), *next = to_device(std::vector<int>(nodes));
  measure(4 * (edges.size() + 2 * nodes), [&] {
    for (int level = 1, length = 1; length > 0; ++level, std::swap(queue, next)) {
      cudaMemset(next_length, 0, sizeof(int));
      expand<<<(length + 127) / 128, 128>>>(device_edges, levels, queue, length, next, next_length, level);
      length = to_host(next_length, 1)[0];
    }
  });
  for (size_t i = 0; i < order.size(); ++i)
    for (int edge = order[i] * degree; edge < (order[i] + 1) * degree; ++edge)
      if (expected[edges[edge]] == -1) {
        expected[edges[edge]] = expected[order[i]] + 1;
        order.push_back(edges[edge]);
      }
  return to_host(levels, nodes) != expected;
}
