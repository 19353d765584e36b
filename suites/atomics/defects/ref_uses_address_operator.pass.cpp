// [atomics.ref.ops]: atomic_ref refers to its argument, whatever the type's unary & does.

// KNOWN-DEFECT: ref-uses-address-operator compile true

#include <cuda/atomic>

#include "check.h"

struct Handle {
  int id;
  void operator&() const volatile = delete;
};

int main(int, char**) {
  Handle& handle = make<Handle>();
  cuda::std::atomic_ref<Handle>{handle}.store(Handle{5});
  CHECK(handle.id == 5);
  return verdict();
}
