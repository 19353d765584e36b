// [atomics.types.generic], [atomics.ref.generic], [atomics.flag]: layout, copying, and the default scope.

#include <cuda/std/type_traits>
#include "check.h"

using namespace cuda::std;

template <class A>
struct Owning {
  static_assert(is_standard_layout<A>::value, "");
  static_assert(is_trivially_destructible<A>::value, "");
  static_assert(!is_copy_constructible<A>::value, "");
  static_assert(!is_assignable<A&, const A&>::value, "");
};
template struct Owning<atomic<char>>;
template struct Owning<atomic<double>>;
template struct Owning<atomic<int*>>;
template struct Owning<cuda::atomic<long, block_wide>>;
template struct Owning<atomic_flag>;

static_assert(is_nothrow_copy_constructible<atomic_ref<int>>::value, "");
static_assert(is_nothrow_copy_constructible<cuda::atomic_ref<float, device_wide>>::value, "");
static_assert(!is_default_constructible<atomic_ref<int>>::value, "");
static_assert(!is_convertible<int&, atomic_ref<int>>::value, "the constructor is explicit");

ASSERT_SAME(atomic<short>::value_type, short);
ASSERT_SAME(atomic_ref<int*>::value_type, int*);
ASSERT_SAME(cuda::atomic<int>, cuda::atomic<int, system_wide>);
ASSERT_SAME(cuda::atomic_ref<int>, cuda::atomic_ref<int, system_wide>);

struct Eight {
  char byte[8];
};
static_assert(alignof(atomic<Eight>) == 8, "a lock-free access is aligned to its size");
static_assert(atomic_ref<Eight>::required_alignment == 8, "");
static_assert(atomic_ref<int>::required_alignment == 4, "");
