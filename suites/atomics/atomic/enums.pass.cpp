// [atomics.types.operations], [atomics.ref.ops]: enumerations, scoped or not, keep every bit of their underlying type.

// KNOWN-DEFECT: enum-exchange-rejected compile !pre-libcudacxx-2.5 && pre-libcudacxx-2.7

#include <cuda/atomic>

#include "sequential.h"

enum Plain : int {};
enum class Scoped : unsigned long long {};

int main(int, char**) {
  check_model(SUBJECT(Access, cuda::std::atomic<Plain>));
  check_model(SUBJECT(Access, cuda::atomic_ref<Scoped, device_wide>));
  return verdict();
}
