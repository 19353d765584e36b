// [atomics.types.generic]: an enumeration has no arithmetic.

#include <cuda/atomic>

enum Colour { red, green };

__global__ void use(cuda::std::atomic<Colour>& a) {
  a.fetch_add(green);  // expected-error
}
