// libcu++ fetch_min and fetch_max on integers, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_fetch_min_relaxed_atomic_int_block(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32}}
CASE(case0_fetch_min_relaxed_atomic_int_block, r = a.fetch_min(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case1_fetch_min_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_fetch_min_consume_atomic_int_block, r = a.fetch_min(v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case2_fetch_min_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_fetch_min_acquire_atomic_int_block, r = a.fetch_min(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case3_fetch_min_release_atomic_int_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32}}
CASE(case3_fetch_min_release_atomic_int_block, r = a.fetch_min(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case4_fetch_min_acq_rel_atomic_int_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.cta(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case4_fetch_min_acq_rel_atomic_int_block, r = a.fetch_min(v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case5_fetch_min_seq_cst_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.cta(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case5_fetch_min_seq_cst_atomic_int_block, r = a.fetch_min(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case6_fetch_min_relaxed_atomic_int_device(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32}}
CASE(case6_fetch_min_relaxed_atomic_int_device, r = a.fetch_min(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case7_fetch_min_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_fetch_min_consume_atomic_int_device, r = a.fetch_min(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case8_fetch_min_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case8_fetch_min_acquire_atomic_int_device, r = a.fetch_min(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case9_fetch_min_release_atomic_int_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32}}
CASE(case9_fetch_min_release_atomic_int_device, r = a.fetch_min(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case10_fetch_min_acq_rel_atomic_int_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case10_fetch_min_acq_rel_atomic_int_device, r = a.fetch_min(v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case11_fetch_min_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case11_fetch_min_seq_cst_atomic_int_device, r = a.fetch_min(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case12_fetch_min_relaxed_atomic_int_system(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32}}
CASE(case12_fetch_min_relaxed_atomic_int_system, r = a.fetch_min(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case13_fetch_min_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_fetch_min_consume_atomic_int_system, r = a.fetch_min(v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case14_fetch_min_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_fetch_min_acquire_atomic_int_system, r = a.fetch_min(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case15_fetch_min_release_atomic_int_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32}}
CASE(case15_fetch_min_release_atomic_int_system, r = a.fetch_min(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case16_fetch_min_acq_rel_atomic_int_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.sys(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_fetch_min_acq_rel_atomic_int_system, r = a.fetch_min(v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case17_fetch_min_seq_cst_atomic_int_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.sys(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_fetch_min_seq_cst_atomic_int_system, r = a.fetch_min(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case18_fetch_min_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32}}
CASE(case18_fetch_min_relaxed_atomic_unsigned_block, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case19_fetch_min_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case19_fetch_min_consume_atomic_unsigned_block, r = a.fetch_min(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case20_fetch_min_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case20_fetch_min_acquire_atomic_unsigned_block, r = a.fetch_min(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case21_fetch_min_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32}}
CASE(case21_fetch_min_release_atomic_unsigned_block, r = a.fetch_min(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case22_fetch_min_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.cta(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u32|(atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case22_fetch_min_acq_rel_atomic_unsigned_block, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case23_fetch_min_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.cta(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case23_fetch_min_seq_cst_atomic_unsigned_block, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case24_fetch_min_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32}}
CASE(case24_fetch_min_relaxed_atomic_unsigned_device, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case25_fetch_min_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case25_fetch_min_consume_atomic_unsigned_device, r = a.fetch_min(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case26_fetch_min_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case26_fetch_min_acquire_atomic_unsigned_device, r = a.fetch_min(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case27_fetch_min_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32}}
CASE(case27_fetch_min_release_atomic_unsigned_device, r = a.fetch_min(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case28_fetch_min_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u32|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case28_fetch_min_acq_rel_atomic_unsigned_device, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case29_fetch_min_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case29_fetch_min_seq_cst_atomic_unsigned_device, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case30_fetch_min_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32}}
CASE(case30_fetch_min_relaxed_atomic_unsigned_system, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case31_fetch_min_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case31_fetch_min_consume_atomic_unsigned_system, r = a.fetch_min(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case32_fetch_min_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case32_fetch_min_acquire_atomic_unsigned_system, r = a.fetch_min(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case33_fetch_min_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32}}
CASE(case33_fetch_min_release_atomic_unsigned_system, r = a.fetch_min(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case34_fetch_min_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.sys(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u32|(atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case34_fetch_min_acq_rel_atomic_unsigned_system, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case35_fetch_min_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.sys(\.min|\.global)*\.u32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case35_fetch_min_seq_cst_atomic_unsigned_system, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case36_fetch_min_relaxed_atomic_long_block(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64}}
CASE(case36_fetch_min_relaxed_atomic_long_block, r = a.fetch_min(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case37_fetch_min_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case37_fetch_min_consume_atomic_long_block, r = a.fetch_min(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case38_fetch_min_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case38_fetch_min_acquire_atomic_long_block, r = a.fetch_min(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case39_fetch_min_release_atomic_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64}}
CASE(case39_fetch_min_release_atomic_long_block, r = a.fetch_min(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case40_fetch_min_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.cta(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s64|(atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_fetch_min_acq_rel_atomic_long_block, r = a.fetch_min(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case41_fetch_min_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.cta(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_fetch_min_seq_cst_atomic_long_block, r = a.fetch_min(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case42_fetch_min_relaxed_atomic_long_device(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64}}
CASE(case42_fetch_min_relaxed_atomic_long_device, r = a.fetch_min(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case43_fetch_min_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case43_fetch_min_consume_atomic_long_device, r = a.fetch_min(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case44_fetch_min_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case44_fetch_min_acquire_atomic_long_device, r = a.fetch_min(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case45_fetch_min_release_atomic_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64}}
CASE(case45_fetch_min_release_atomic_long_device, r = a.fetch_min(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case46_fetch_min_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s64|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case46_fetch_min_acq_rel_atomic_long_device, r = a.fetch_min(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case47_fetch_min_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case47_fetch_min_seq_cst_atomic_long_device, r = a.fetch_min(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case48_fetch_min_relaxed_atomic_long_system(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64}}
CASE(case48_fetch_min_relaxed_atomic_long_system, r = a.fetch_min(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case49_fetch_min_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case49_fetch_min_consume_atomic_long_system, r = a.fetch_min(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case50_fetch_min_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case50_fetch_min_acquire_atomic_long_system, r = a.fetch_min(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case51_fetch_min_release_atomic_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64}}
CASE(case51_fetch_min_release_atomic_long_system, r = a.fetch_min(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case52_fetch_min_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.sys(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s64|(atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_fetch_min_acq_rel_atomic_long_system, r = a.fetch_min(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case53_fetch_min_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.sys(\.min|\.global)*\.s64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_fetch_min_seq_cst_atomic_long_system, r = a.fetch_min(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case54_fetch_min_relaxed_atomic_unsigned_long_block(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64}}
CASE(case54_fetch_min_relaxed_atomic_unsigned_long_block, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case55_fetch_min_consume_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case55_fetch_min_consume_atomic_unsigned_long_block, r = a.fetch_min(v, consume), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case56_fetch_min_acquire_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case56_fetch_min_acquire_atomic_unsigned_long_block, r = a.fetch_min(v, acquire), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case57_fetch_min_release_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64}}
CASE(case57_fetch_min_release_atomic_unsigned_long_block, r = a.fetch_min(v, release), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case58_fetch_min_acq_rel_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.cta(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.u64|(atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case58_fetch_min_acq_rel_atomic_unsigned_long_block, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case59_fetch_min_seq_cst_atomic_unsigned_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.cta(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case59_fetch_min_seq_cst_atomic_unsigned_long_block, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case60_fetch_min_relaxed_atomic_unsigned_long_device(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64}}
CASE(case60_fetch_min_relaxed_atomic_unsigned_long_device, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case61_fetch_min_consume_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case61_fetch_min_consume_atomic_unsigned_long_device, r = a.fetch_min(v, consume), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case62_fetch_min_acquire_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case62_fetch_min_acquire_atomic_unsigned_long_device, r = a.fetch_min(v, acquire), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case63_fetch_min_release_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64}}
CASE(case63_fetch_min_release_atomic_unsigned_long_device, r = a.fetch_min(v, release), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case64_fetch_min_acq_rel_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.u64|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case64_fetch_min_acq_rel_atomic_unsigned_long_device, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case65_fetch_min_seq_cst_atomic_unsigned_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case65_fetch_min_seq_cst_atomic_unsigned_long_device, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case66_fetch_min_relaxed_atomic_unsigned_long_system(
// CHECK: {{atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64}}
CASE(case66_fetch_min_relaxed_atomic_unsigned_long_system, r = a.fetch_min(v, relaxed), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case67_fetch_min_consume_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case67_fetch_min_consume_atomic_unsigned_long_system, r = a.fetch_min(v, consume), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case68_fetch_min_acquire_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case68_fetch_min_acquire_atomic_unsigned_long_system, r = a.fetch_min(v, acquire), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case69_fetch_min_release_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64}}
CASE(case69_fetch_min_release_atomic_unsigned_long_system, r = a.fetch_min(v, release), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case70_fetch_min_acq_rel_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.sys(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.u64|(atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case70_fetch_min_acq_rel_atomic_unsigned_long_system, r = a.fetch_min(v, acq_rel), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case71_fetch_min_seq_cst_atomic_unsigned_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.sys(\.min|\.global)*\.u64|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case71_fetch_min_seq_cst_atomic_unsigned_long_system, r = a.fetch_min(v, seq_cst), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case72_fetch_max_relaxed_atomic_int_block(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32}}
CASE(case72_fetch_max_relaxed_atomic_int_block, r = a.fetch_max(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case73_fetch_max_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case73_fetch_max_consume_atomic_int_block, r = a.fetch_max(v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case74_fetch_max_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case74_fetch_max_acquire_atomic_int_block, r = a.fetch_max(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case75_fetch_max_release_atomic_int_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32}}
CASE(case75_fetch_max_release_atomic_int_block, r = a.fetch_max(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case76_fetch_max_acq_rel_atomic_int_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.cta(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case76_fetch_max_acq_rel_atomic_int_block, r = a.fetch_max(v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case77_fetch_max_seq_cst_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.cta(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case77_fetch_max_seq_cst_atomic_int_block, r = a.fetch_max(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case78_fetch_max_relaxed_atomic_int_device(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32}}
CASE(case78_fetch_max_relaxed_atomic_int_device, r = a.fetch_max(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case79_fetch_max_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case79_fetch_max_consume_atomic_int_device, r = a.fetch_max(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case80_fetch_max_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_fetch_max_acquire_atomic_int_device, r = a.fetch_max(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case81_fetch_max_release_atomic_int_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32}}
CASE(case81_fetch_max_release_atomic_int_device, r = a.fetch_max(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case82_fetch_max_acq_rel_atomic_int_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case82_fetch_max_acq_rel_atomic_int_device, r = a.fetch_max(v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case83_fetch_max_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case83_fetch_max_seq_cst_atomic_int_device, r = a.fetch_max(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case84_fetch_max_relaxed_atomic_int_system(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32}}
CASE(case84_fetch_max_relaxed_atomic_int_system, r = a.fetch_max(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case85_fetch_max_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case85_fetch_max_consume_atomic_int_system, r = a.fetch_max(v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case86_fetch_max_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case86_fetch_max_acquire_atomic_int_system, r = a.fetch_max(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case87_fetch_max_release_atomic_int_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32}}
CASE(case87_fetch_max_release_atomic_int_system, r = a.fetch_max(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case88_fetch_max_acq_rel_atomic_int_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.sys(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case88_fetch_max_acq_rel_atomic_int_system, r = a.fetch_max(v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case89_fetch_max_seq_cst_atomic_int_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.sys(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case89_fetch_max_seq_cst_atomic_int_system, r = a.fetch_max(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case90_fetch_max_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32}}
CASE(case90_fetch_max_relaxed_atomic_unsigned_block, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case91_fetch_max_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case91_fetch_max_consume_atomic_unsigned_block, r = a.fetch_max(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case92_fetch_max_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case92_fetch_max_acquire_atomic_unsigned_block, r = a.fetch_max(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case93_fetch_max_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32}}
CASE(case93_fetch_max_release_atomic_unsigned_block, r = a.fetch_max(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case94_fetch_max_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.cta(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u32|(atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case94_fetch_max_acq_rel_atomic_unsigned_block, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case95_fetch_max_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.cta(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case95_fetch_max_seq_cst_atomic_unsigned_block, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case96_fetch_max_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32}}
CASE(case96_fetch_max_relaxed_atomic_unsigned_device, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case97_fetch_max_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case97_fetch_max_consume_atomic_unsigned_device, r = a.fetch_max(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case98_fetch_max_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case98_fetch_max_acquire_atomic_unsigned_device, r = a.fetch_max(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case99_fetch_max_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32}}
CASE(case99_fetch_max_release_atomic_unsigned_device, r = a.fetch_max(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case100_fetch_max_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u32|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case100_fetch_max_acq_rel_atomic_unsigned_device, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case101_fetch_max_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case101_fetch_max_seq_cst_atomic_unsigned_device, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case102_fetch_max_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32}}
CASE(case102_fetch_max_relaxed_atomic_unsigned_system, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case103_fetch_max_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case103_fetch_max_consume_atomic_unsigned_system, r = a.fetch_max(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case104_fetch_max_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case104_fetch_max_acquire_atomic_unsigned_system, r = a.fetch_max(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case105_fetch_max_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32}}
CASE(case105_fetch_max_release_atomic_unsigned_system, r = a.fetch_max(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case106_fetch_max_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.sys(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u32|(atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.u32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case106_fetch_max_acq_rel_atomic_unsigned_system, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case107_fetch_max_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.sys(\.max|\.global)*\.u32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case107_fetch_max_seq_cst_atomic_unsigned_system, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case108_fetch_max_relaxed_atomic_long_block(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64}}
CASE(case108_fetch_max_relaxed_atomic_long_block, r = a.fetch_max(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case109_fetch_max_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case109_fetch_max_consume_atomic_long_block, r = a.fetch_max(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case110_fetch_max_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case110_fetch_max_acquire_atomic_long_block, r = a.fetch_max(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case111_fetch_max_release_atomic_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64}}
CASE(case111_fetch_max_release_atomic_long_block, r = a.fetch_max(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case112_fetch_max_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.cta(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s64|(atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case112_fetch_max_acq_rel_atomic_long_block, r = a.fetch_max(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case113_fetch_max_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.cta(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case113_fetch_max_seq_cst_atomic_long_block, r = a.fetch_max(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case114_fetch_max_relaxed_atomic_long_device(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64}}
CASE(case114_fetch_max_relaxed_atomic_long_device, r = a.fetch_max(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case115_fetch_max_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case115_fetch_max_consume_atomic_long_device, r = a.fetch_max(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case116_fetch_max_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case116_fetch_max_acquire_atomic_long_device, r = a.fetch_max(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case117_fetch_max_release_atomic_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64}}
CASE(case117_fetch_max_release_atomic_long_device, r = a.fetch_max(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case118_fetch_max_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s64|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case118_fetch_max_acq_rel_atomic_long_device, r = a.fetch_max(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case119_fetch_max_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case119_fetch_max_seq_cst_atomic_long_device, r = a.fetch_max(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case120_fetch_max_relaxed_atomic_long_system(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64}}
CASE(case120_fetch_max_relaxed_atomic_long_system, r = a.fetch_max(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case121_fetch_max_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case121_fetch_max_consume_atomic_long_system, r = a.fetch_max(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case122_fetch_max_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case122_fetch_max_acquire_atomic_long_system, r = a.fetch_max(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case123_fetch_max_release_atomic_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64}}
CASE(case123_fetch_max_release_atomic_long_system, r = a.fetch_max(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case124_fetch_max_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.sys(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s64|(atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.s64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case124_fetch_max_acq_rel_atomic_long_system, r = a.fetch_max(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case125_fetch_max_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.sys(\.max|\.global)*\.s64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case125_fetch_max_seq_cst_atomic_long_system, r = a.fetch_max(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case126_fetch_max_relaxed_atomic_unsigned_long_block(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64}}
CASE(case126_fetch_max_relaxed_atomic_unsigned_long_block, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case127_fetch_max_consume_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case127_fetch_max_consume_atomic_unsigned_long_block, r = a.fetch_max(v, consume), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case128_fetch_max_acquire_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case128_fetch_max_acquire_atomic_unsigned_long_block, r = a.fetch_max(v, acquire), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case129_fetch_max_release_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64}}
CASE(case129_fetch_max_release_atomic_unsigned_long_block, r = a.fetch_max(v, release), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case130_fetch_max_acq_rel_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.cta(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.u64|(atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case130_fetch_max_acq_rel_atomic_unsigned_long_block, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case131_fetch_max_seq_cst_atomic_unsigned_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.cta(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case131_fetch_max_seq_cst_atomic_unsigned_long_block, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case132_fetch_max_relaxed_atomic_unsigned_long_device(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64}}
CASE(case132_fetch_max_relaxed_atomic_unsigned_long_device, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case133_fetch_max_consume_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case133_fetch_max_consume_atomic_unsigned_long_device, r = a.fetch_max(v, consume), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case134_fetch_max_acquire_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case134_fetch_max_acquire_atomic_unsigned_long_device, r = a.fetch_max(v, acquire), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case135_fetch_max_release_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64}}
CASE(case135_fetch_max_release_atomic_unsigned_long_device, r = a.fetch_max(v, release), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case136_fetch_max_acq_rel_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.u64|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case136_fetch_max_acq_rel_atomic_unsigned_long_device, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case137_fetch_max_seq_cst_atomic_unsigned_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case137_fetch_max_seq_cst_atomic_unsigned_long_device, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case138_fetch_max_relaxed_atomic_unsigned_long_system(
// CHECK: {{atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64}}
CASE(case138_fetch_max_relaxed_atomic_unsigned_long_system, r = a.fetch_max(v, relaxed), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case139_fetch_max_consume_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case139_fetch_max_consume_atomic_unsigned_long_system, r = a.fetch_max(v, consume), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case140_fetch_max_acquire_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case140_fetch_max_acquire_atomic_unsigned_long_system, r = a.fetch_max(v, acquire), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case141_fetch_max_release_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64}}
CASE(case141_fetch_max_release_atomic_unsigned_long_system, r = a.fetch_max(v, release), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case142_fetch_max_acq_rel_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.sys(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.u64|(atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.u64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case142_fetch_max_acq_rel_atomic_unsigned_long_system, r = a.fetch_max(v, acq_rel), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case143_fetch_max_seq_cst_atomic_unsigned_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.sys(\.max|\.global)*\.u64|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.u64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case143_fetch_max_seq_cst_atomic_unsigned_long_system, r = a.fetch_max(v, seq_cst), cuda::atomic<unsigned long, system_wide>)
