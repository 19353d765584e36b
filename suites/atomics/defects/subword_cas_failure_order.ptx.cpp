// [atomics.ref.ops]: an 8- or 16-bit compare-and-exchange that fails has its failure order. Code that loads the word
// first, and leaves at once on a mismatch, needs an acquire load or a fence for that.

// UNSUPPORTED: pre-libcudacxx-2.8, pre-sm-70
// KNOWN-DEFECT: subword-cas-failure-order ptx true

#include "ptx_case.h"

// CHECK-LABEL: .entry byte_acquires(
// CHECK: {{ld\.acquire\.gpu|fence(\.acquire|\.acq_rel)?\.gpu|atom[a-z.]*\.acquire\.gpu[a-z.]*\.b16}}
CASE(byte_acquires, ok = a.compare_exchange_strong(e, v, acquire, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry half_acquires(
// CHECK: {{ld\.acquire\.gpu|fence(\.acquire|\.acq_rel)?\.gpu|atom[a-z.]*\.acquire\.gpu[a-z.]*\.b16}}
CASE(half_acquires, ok = a.compare_exchange_weak(e, v, acquire, acquire), cuda::atomic_ref<short, device_wide>)
