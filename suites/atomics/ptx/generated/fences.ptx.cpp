// [atomics.fences]: atomic_thread_fence, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_atomic_thread_fence_relaxed_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case0_atomic_thread_fence_relaxed_block_atomic_int, cuda::atomic_thread_fence(relaxed, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case1_atomic_thread_fence_consume_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case1_atomic_thread_fence_consume_block_atomic_int, cuda::atomic_thread_fence(consume, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case2_atomic_thread_fence_acquire_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case2_atomic_thread_fence_acquire_block_atomic_int, cuda::atomic_thread_fence(acquire, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case3_atomic_thread_fence_release_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case3_atomic_thread_fence_release_block_atomic_int, cuda::atomic_thread_fence(release, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case4_atomic_thread_fence_acq_rel_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acq_rel)?\.cta(\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case4_atomic_thread_fence_acq_rel_block_atomic_int, cuda::atomic_thread_fence(acq_rel, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case5_atomic_thread_fence_seq_cst_block_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case5_atomic_thread_fence_seq_cst_block_atomic_int, cuda::atomic_thread_fence(seq_cst, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case6_atomic_thread_fence_relaxed_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case6_atomic_thread_fence_relaxed_device_atomic_int, cuda::atomic_thread_fence(relaxed, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case7_atomic_thread_fence_consume_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case7_atomic_thread_fence_consume_device_atomic_int, cuda::atomic_thread_fence(consume, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case8_atomic_thread_fence_acquire_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case8_atomic_thread_fence_acquire_device_atomic_int, cuda::atomic_thread_fence(acquire, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case9_atomic_thread_fence_release_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case9_atomic_thread_fence_release_device_atomic_int, cuda::atomic_thread_fence(release, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case10_atomic_thread_fence_acq_rel_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acq_rel)?\.gpu(\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case10_atomic_thread_fence_acq_rel_device_atomic_int, cuda::atomic_thread_fence(acq_rel, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case11_atomic_thread_fence_seq_cst_device_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case11_atomic_thread_fence_seq_cst_device_atomic_int, cuda::atomic_thread_fence(seq_cst, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case12_atomic_thread_fence_relaxed_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case12_atomic_thread_fence_relaxed_system_atomic_int, cuda::atomic_thread_fence(relaxed, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case13_atomic_thread_fence_consume_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case13_atomic_thread_fence_consume_system_atomic_int, cuda::atomic_thread_fence(consume, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case14_atomic_thread_fence_acquire_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case14_atomic_thread_fence_acquire_system_atomic_int, cuda::atomic_thread_fence(acquire, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case15_atomic_thread_fence_release_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case15_atomic_thread_fence_release_system_atomic_int, cuda::atomic_thread_fence(release, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case16_atomic_thread_fence_acq_rel_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acq_rel)?\.sys(\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case16_atomic_thread_fence_acq_rel_system_atomic_int, cuda::atomic_thread_fence(acq_rel, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case17_atomic_thread_fence_seq_cst_system_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case17_atomic_thread_fence_seq_cst_system_atomic_int, cuda::atomic_thread_fence(seq_cst, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case18_atomic_thread_fence_relaxed_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case18_atomic_thread_fence_relaxed_atomic_int, cuda::atomic_thread_fence(relaxed), cuda::atomic<int>)

// CHECK-LABEL: .entry case19_atomic_thread_fence_consume_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case19_atomic_thread_fence_consume_atomic_int, cuda::atomic_thread_fence(consume), cuda::atomic<int>)

// CHECK-LABEL: .entry case20_atomic_thread_fence_acquire_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case20_atomic_thread_fence_acquire_atomic_int, cuda::atomic_thread_fence(acquire), cuda::atomic<int>)

// CHECK-LABEL: .entry case21_atomic_thread_fence_release_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case21_atomic_thread_fence_release_atomic_int, cuda::atomic_thread_fence(release), cuda::atomic<int>)

// CHECK-LABEL: .entry case22_atomic_thread_fence_acq_rel_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acq_rel)?\.sys(\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case22_atomic_thread_fence_acq_rel_atomic_int, cuda::atomic_thread_fence(acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case23_atomic_thread_fence_seq_cst_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case23_atomic_thread_fence_seq_cst_atomic_int, cuda::atomic_thread_fence(seq_cst), cuda::atomic<int>)

// CHECK-LABEL: .entry case24_std_atomic_thread_fence_relaxed_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case24_std_atomic_thread_fence_relaxed_atomic_int, cuda::std::atomic_thread_fence(relaxed), cuda::atomic<int>)

// CHECK-LABEL: .entry case25_std_atomic_thread_fence_consume_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case25_std_atomic_thread_fence_consume_atomic_int, cuda::std::atomic_thread_fence(consume), cuda::atomic<int>)

// CHECK-LABEL: .entry case26_std_atomic_thread_fence_acquire_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case26_std_atomic_thread_fence_acquire_atomic_int, cuda::std::atomic_thread_fence(acquire), cuda::atomic<int>)

// CHECK-LABEL: .entry case27_std_atomic_thread_fence_release_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case27_std_atomic_thread_fence_release_atomic_int, cuda::std::atomic_thread_fence(release), cuda::atomic<int>)

// CHECK-LABEL: .entry case28_std_atomic_thread_fence_acq_rel_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence(\.acq_rel)?\.sys(\.acq_rel)?;}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case28_std_atomic_thread_fence_acq_rel_atomic_int, cuda::std::atomic_thread_fence(acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case29_std_atomic_thread_fence_seq_cst_atomic_int(
// CHECK-NOT: {{fence\.|membar\.}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK-NOT: {{fence\.|membar\.}}
CASE(case29_std_atomic_thread_fence_seq_cst_atomic_int, cuda::std::atomic_thread_fence(seq_cst), cuda::atomic<int>)
