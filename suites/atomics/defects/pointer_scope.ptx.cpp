// libcu++ atomic: pointer arithmetic has the scope that the type asks for.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: pointer-scope ptx !pre-libcudacxx-2.5

#include "ptx_case.h"

// CHECK-LABEL: .entry add_in_block(
// CHECK: {{atom\.[a-z.]*cta\.}}
CASE(add_in_block, r = a.fetch_add(1, relaxed), cuda::atomic<int*, block_wide>)

// CHECK-LABEL: .entry subtract_on_device(
// CHECK: {{atom\.[a-z.]*gpu\.}}
CASE(subtract_on_device, r = a.fetch_sub(1, acquire), cuda::atomic_ref<int*, device_wide>)
