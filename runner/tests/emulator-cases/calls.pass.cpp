// Virtual and recursive calls, structures by value, variables with addresses for values, and the heap.
// LAUNCH: blocks=1 threads=4

#ifndef __CUDACC_RTC__
#include <new>
#endif

#include "check.h"

struct Shape {
  __device__ virtual int corners() const { return 0; }
};

struct Square : Shape {
  __device__ int corners() const override { return 4; }
};

struct Mixed {
  char tag;
  double weight;
  short counts[3];
};

__device__ __attribute__((noinline)) Mixed swapped(Mixed value, int index) {
  const short count = value.counts[index];
  value.counts[index] = value.tag;
  value.tag = char(count);
  value.weight *= 2;
  return value;
}

__device__ int negated(int n) { return -n; }
__device__ int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__device__ int (*functions[])(int) = {fibonacci, negated};
__device__ int table[] = {0, 0, 987};
__device__ int* third = table + 2;
__constant__ int answers[] = {5, -5, 8, -6};

int main(int, char**) {
#ifdef __CUDA_ARCH__
  Shape* shape = threadIdx.x % 2 ? (Shape*)new Square : new Shape;
  CHECK(shape->corners() == (threadIdx.x % 2 ? 4 : 0));
  operator delete(shape);

  CHECK(functions[threadIdx.x % 2](5 + threadIdx.x / 2) == answers[threadIdx.x]);
  CHECK(*third == 987);
  const Mixed result = swapped({char(threadIdx.x), 2.5, {1, 2, 3}}, threadIdx.x % 3);
  CHECK(result.tag == 1 + threadIdx.x % 3 && result.weight == 5 && result.counts[threadIdx.x % 3] == threadIdx.x);
  // nvcc keeps an array's count just before the block.
  Square* squares = new Square[threadIdx.x + 1];
  CHECK(squares[threadIdx.x].corners() == 4);
  delete[] squares;
  void* volatile too_much = malloc(1ull << 40);
  CHECK(too_much == nullptr);
#endif
  return 0;
}
