// [atomics.types.int], [atomics.types.float], [atomics.types.pointer]: the arithmetic specializations have
// difference_type.

// KNOWN-DEFECT: missing-difference-type compile true

#include <cuda/atomic>

#include "check.h"

ASSERT_SAME(cuda::std::atomic<int>::difference_type, int);
ASSERT_SAME(cuda::std::atomic<float>::difference_type, float);
ASSERT_SAME(cuda::std::atomic<char*>::difference_type, cuda::std::ptrdiff_t);
ASSERT_SAME(cuda::std::atomic_ref<long>::difference_type, long);
