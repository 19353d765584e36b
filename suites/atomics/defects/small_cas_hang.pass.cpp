// [atomics.types.operations]: compare-and-exchange finds the negative value that an 8- or 16-bit atomic wrapped to.

// TIMEOUT: 4
// KNOWN-DEFECT: small-cas-hang hang true

#include <cuda/atomic>

#include "check.h"

template <class T>
HD void check_after_wrap(T largest, T smallest) {
  cuda::std::atomic<T>& a = make<cuda::std::atomic<T>>(largest);
  a.fetch_add(1);
  CHECK(a.compare_exchange_strong(smallest, 5));
  CHECK(a.load() == 5);
}

int main(int, char**) {
  check_after_wrap<signed char>(127, -128);
  check_after_wrap<short>(32767, -32768);
  return verdict();
}
