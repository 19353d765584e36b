// [atomics.types.generic], [atomics.ref.generic]: the scoped classes have value_type, as the standard ones do.

// KNOWN-DEFECT: missing-value-type compile pre-libcudacxx-2.5

#include <cuda/atomic>

#include "check.h"

ASSERT_SAME(cuda::atomic<int, device_wide>::value_type, int);
ASSERT_SAME(cuda::atomic<char*>::value_type, char*);
ASSERT_SAME(cuda::atomic_ref<float, block_wide>::value_type, float);
