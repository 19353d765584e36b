// What the benchmark's kernels share. `ci/bench-emulator` reads the line that `measure` prints.
#pragma once
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <random>
#include <string>
#include <vector>

// By how much to multiply the size of the data.
inline int scale() {
  const char* text = std::getenv("BENCH_SCALE");
  return text ? std::atoi(text) : 1;
}

// The most memory that the process has had since the last call.
inline long peak_bytes() {
  std::ifstream status("/proc/self/status");
  long kibibytes = 0;
  for (std::string word; status >> word;)
    if (word == "VmHWM:") status >> kibibytes;
  std::ofstream("/proc/self/clear_refs") << 5;
  return 1024 * kibibytes;
}

// Prints the processor time of the device's work, the most memory that it added to the process, and the
// bytes of global memory that it touches.
template <class Work>
void measure(size_t touched, Work work) {
  cudaDeviceSynchronize();
  peak_bytes();
  const long peak_before = peak_bytes();
  const std::clock_t start = std::clock();
  work();
  if (cudaDeviceSynchronize() != cudaSuccess) std::exit(1);
  const double seconds = double(std::clock() - start) / CLOCKS_PER_SEC;
  std::printf("measured %.4f %ld %zu\n", seconds, peak_bytes() - peak_before, touched);
}

inline std::vector<unsigned> random_words(size_t count, unsigned seed = 1) {
  std::vector<unsigned> words(count);
  std::generate(words.begin(), words.end(), std::mt19937(seed));
  return words;
}

template <class T>
T* to_device(const std::vector<T>& values) {
  T* copy;
  cudaMalloc(&copy, values.size() * sizeof(T));
  cudaMemcpy(copy, values.data(), values.size() * sizeof(T), cudaMemcpyHostToDevice);
  return copy;
}

template <class T>
std::vector<T> to_host(const T* values, size_t count) {
  std::vector<T> copy(count);
  cudaMemcpy(copy.data(), values, count * sizeof(T), cudaMemcpyDeviceToHost);
  return copy;
}

__device__ inline int thread_in_grid() { return blockIdx.x * blockDim.x + threadIdx.x; }
