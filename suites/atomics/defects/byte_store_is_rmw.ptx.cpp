// libcu++ memory model: a 1-byte store to mapped memory is atomic even without hostNativeAtomicSupported. A
// read-modify-write is not atomic there, so the store must be a plain one.

// UNSUPPORTED: pre-libcudacxx-2.8, pre-sm-70
// KNOWN-DEFECT: byte-store-is-rmw ptx true

#include "ptx_case.h"

// CHECK-LABEL: .entry store_byte(
// CHECK-NOT: atom.
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]8}}
CASE(store_byte, a.store(v, relaxed), cuda::std::atomic_ref<unsigned char>)
