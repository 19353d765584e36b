// The same C++ gives the same results on host and device, over seeded inputs.
// HARNESS: none

#include <initializer_list>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "random.h"

constexpr int threads = 2048;

struct Results {
  u64 exact[160];
  double close[24];  // Library functions, which may differ in their last places.
  int exacts, closes;

  template <class T>
  __host__ __device__ void keep(T value) {
    if (value == value)  // NaNs have different bits on each side.
      memcpy(&exact[exacts], &value, sizeof value);
    ++exacts;
  }
};

template <class T, class Unsigned>
__host__ __device__ void integers(Random& random, Results& out) {
  const T a = T(random()), b = T(random() >> random() % 64);
  const int shift = random() % (8 * sizeof(T));
  const T divisor = b == 0 || b == T(-1) ? T(7) : b;
  for (T value : {T(Unsigned(a) + Unsigned(b)), T(Unsigned(a) * Unsigned(b)), T(a / divisor), T(a % divisor),
                  T(a >> shift), T(Unsigned(a) << shift), T(a < b ? a : b), T(~a ^ (a & b))})
    out.keep(value);
  out.keep(u64(a));
  out.keep(float(a));
  out.keep(double(a));
}

template <class T>
__host__ __device__ void floats(Random& random, Results& out) {
  T any[3];
  for (T& value : any) {
    const u64 bits = random();
    memcpy(&value, &bits, sizeof value);
  }
  const T a = any[0], b = any[1], small = T(int(random())) / (1 << 27), positive = fabs(small) + T(0.125);
  for (T value : {a + b, a - small, a * b, a / b, fma(a, b, any[2]), sqrt(a), floor(small), rint(small), round(small),
                  fmod(a, positive), ldexp(a, int(small) * 9), copysign(a, b), nextafter(a, b)})
    out.keep(value);
  out.keep(a <= b);
  out.keep(float(a));
  out.keep((long long)(small * 1024));
  for (T value : {exp(small), log(positive), sin(a), cos(small), tan(small), pow(positive, small), atan2(a, b), cbrt(a),
                  tanh(small), erf(small), hypot(small, positive), tgamma(positive)})
    out.close[out.closes++] = value;
}

__host__ __device__ void compute(u64 seed, Results& out) {
  Random random{seed};
  integers<signed char, unsigned>(random, out);
  integers<unsigned char, unsigned>(random, out);
  integers<short, unsigned>(random, out);
  integers<unsigned short, unsigned>(random, out);
  integers<int, unsigned>(random, out);
  integers<unsigned, unsigned>(random, out);
  integers<long long, u64>(random, out);
  integers<u64, u64>(random, out);
  const unsigned __int128 left = random(), product = left * random();
  out.keep(u64(product >> 64));
  out.keep(u64((product + (left << 40)) >> 50));
  const unsigned __int128 divisor = (left * random() >> random() % 128) | 1;
  out.keep(u64(product / divisor));
  out.keep(u64(-__int128(product >> 1) % __int128(divisor)));
  floats<float>(random, out);
  floats<double>(random, out);
}

__global__ void kernel(Results* all) {
  const int seed = threadIdx.x + blockIdx.x * blockDim.x;
  compute(seed, all[seed]);
}

int main() {
  Results* all;
  cudaMallocManaged(&all, threads * sizeof(Results));
  cudaMemset(all, 0, threads * sizeof(Results));
  kernel<<<threads / 64, 64>>>(all);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int seed = 0; seed < threads; ++seed) {
    Results host{};
    compute(seed, host);
    for (int i = 0; i < host.exacts; ++i)
      if (host.exact[i] != all[seed].exact[i])
        return printf("seed %d, result %d: %llx, not %llx\n", seed, i, all[seed].exact[i], host.exact[i]), 1;
    for (int i = 0; i < host.closes; ++i) {
      const double expected = host.close[i], found = all[seed].close[i];
      const double allowed = i < host.closes / 2 ? 2e-6 * fabs(expected) + 1e-44 : 4e-15 * fabs(expected) + 1e-322;
      if (!(fabs(found - expected) <= allowed) && !(isnan(found) && isnan(expected)))
        return printf("seed %d, function %d: %.17g, not %.17g\n", seed, i, found, expected), 1;
    }
  }
  return 0;
}
