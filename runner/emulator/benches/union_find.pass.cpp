// The connected parts of a graph, without locks: volatile loads up a forest, and a compare-and-swap at its roots.
#include <numeric>
#include "measure.h"

__host__ __device__ int root(volatile int* parents, int node) {
  for (int parent; (parent = parents[node]) != node;) {
    const int grandparent = parents[parent];
    if (grandparent != parent) parents[node] = grandparent;
    node = grandparent;
  }
  return node;
}

__global__ void unite(const int* edges, int* parents) {
  int one = edges[2 * thread_in_grid()], other = edges[2 * thread_in_grid() + 1];
  while ((one = root(parents, one)) != (other = root(parents, other)))
    if (atomicCAS(&parents[max(one, other)], max(one, other), min(one, other)) == max(one, other)) return;
}

__global__ void label(const int* parents, int* labels) {
  int node = thread_in_grid();
  while (parents[node] != node) node = parents[node];
  labels[thread_in_grid()] = node;
}

int main() {
  const int nodes = (1 << 17) * scale();
  std::vector<int> edges, expected(nodes);
  for (unsigned word : random_words(2 * nodes)) edges.push_back(word % nodes);
  std::iota(expected.begin(), expected.end(), 0);
  int *input = to_device(edges), *parents = to_device(expected), *labels = to_device(expected);
  measure(16 * nodes, [&] {
    unite<<<nodes / 256, 256>>>(input, parents);
    label<<<nodes / 256, 256>>>(parents, labels);
  });
  for (int edge = 0; edge < nodes; ++edge) {
    const int one = root(expected.data(), edges[2 * edge]), other = root(expected.data(), edges[2 * edge + 1]);
    expected[std::max(one, other)] = std::min(one, other);
  }
  for (int node = 0; node < nodes; ++node) expected[node] = root(expected.data(), node);
  return to_host(labels, nodes) != expected;
}
