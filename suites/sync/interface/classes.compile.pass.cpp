// [thread.barrier.class], [thread.latch.class], [thread.sema.cnt]: the classes cannot be copied, and max() is a
// constant that is large enough.

// UNSUPPORTED: pre-sm-70

#include "sync.h"

#include <cuda/std/type_traits>

template <class T>
constexpr HD bool stays_in_place() {
  return !cuda::std::is_move_constructible<T>::value && !cuda::std::is_move_assignable<T>::value;
}

static_assert(stays_in_place<cuda::std::barrier<>>(), "");
static_assert(stays_in_place<cuda::barrier<block_wide>>(), "");
static_assert(stays_in_place<cuda::barrier<device_wide>>(), "");
static_assert(stays_in_place<cuda::std::latch>(), "");
static_assert(stays_in_place<cuda::latch<device_wide>>(), "");
static_assert(stays_in_place<cuda::std::binary_semaphore>(), "");
static_assert(stays_in_place<cuda::counting_semaphore<device_wide>>(), "");
static_assert(stays_in_place<cuda::pipeline_shared_state<block_wide, 2>>(), "");

static_assert(cuda::std::is_move_constructible<cuda::pipeline<block_wide>>::value, "");
static_assert(!cuda::std::is_copy_constructible<cuda::pipeline<block_wide>>::value, "");

static_assert((cuda::barrier<block_wide>::max)() == (1 << 20) - 1, "");
static_assert((cuda::barrier<device_wide>::max)() == 0x7fffffff, "");
static_assert((cuda::std::binary_semaphore::max)() >= 1, "");
static_assert((cuda::std::counting_semaphore<1000>::max)() >= 1000, "");

ASSERT_SAME(cuda::std::binary_semaphore, cuda::std::counting_semaphore<1>);
ASSERT_SAME(cuda::binary_semaphore<block_wide>, cuda::counting_semaphore<block_wide, 1>);
static_assert(cuda::aligned_size_t<16>::align == 16, "");
