// [atomics.fences]: atomic_signal_fence stops the compiler from merging accesses across it, and emits no instruction.

#include "ptx_case.h"

// CHECK-LABEL: .entry standard(
// CHECK: {{st(\.global)?\.[bsu]32}}
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{st(\.global)?\.[bsu]32}}
CASE(standard, (r = 1, cuda::std::atomic_signal_fence(seq_cst), r = 2), cuda::std::atomic<int>)

// CHECK-LABEL: .entry extended(
// CHECK: {{st(\.global)?\.[bsu]32}}
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{st(\.global)?\.[bsu]32}}
CASE(extended, (r = 1, cuda::atomic_signal_fence(release), r = 2), cuda::std::atomic<int>)
