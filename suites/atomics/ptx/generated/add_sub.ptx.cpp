// [atomics.order]: fetch_add and fetch_sub, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_fetch_add_relaxed_atomic_int_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32}}
CASE(case0_fetch_add_relaxed_atomic_int_block, r = a.fetch_add(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case1_fetch_add_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_fetch_add_consume_atomic_int_block, r = a.fetch_add(v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case2_fetch_add_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_fetch_add_acquire_atomic_int_block, r = a.fetch_add(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case3_fetch_add_release_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32}}
CASE(case3_fetch_add_release_atomic_int_block, r = a.fetch_add(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case4_fetch_add_acq_rel_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case4_fetch_add_acq_rel_atomic_int_block, r = a.fetch_add(v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case5_fetch_add_seq_cst_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case5_fetch_add_seq_cst_atomic_int_block, r = a.fetch_add(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case6_fetch_add_relaxed_atomic_int_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32}}
CASE(case6_fetch_add_relaxed_atomic_int_device, r = a.fetch_add(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case7_fetch_add_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_fetch_add_consume_atomic_int_device, r = a.fetch_add(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case8_fetch_add_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case8_fetch_add_acquire_atomic_int_device, r = a.fetch_add(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case9_fetch_add_release_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32}}
CASE(case9_fetch_add_release_atomic_int_device, r = a.fetch_add(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case10_fetch_add_acq_rel_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case10_fetch_add_acq_rel_atomic_int_device, r = a.fetch_add(v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case11_fetch_add_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case11_fetch_add_seq_cst_atomic_int_device, r = a.fetch_add(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case12_fetch_add_relaxed_atomic_int_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32}}
CASE(case12_fetch_add_relaxed_atomic_int_system, r = a.fetch_add(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case13_fetch_add_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_fetch_add_consume_atomic_int_system, r = a.fetch_add(v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case14_fetch_add_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_fetch_add_acquire_atomic_int_system, r = a.fetch_add(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case15_fetch_add_release_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32}}
CASE(case15_fetch_add_release_atomic_int_system, r = a.fetch_add(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case16_fetch_add_acq_rel_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_fetch_add_acq_rel_atomic_int_system, r = a.fetch_add(v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case17_fetch_add_seq_cst_atomic_int_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_fetch_add_seq_cst_atomic_int_system, r = a.fetch_add(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case18_fetch_add_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32}}
CASE(case18_fetch_add_relaxed_atomic_unsigned_block, r = a.fetch_add(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case19_fetch_add_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case19_fetch_add_consume_atomic_unsigned_block, r = a.fetch_add(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case20_fetch_add_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case20_fetch_add_acquire_atomic_unsigned_block, r = a.fetch_add(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case21_fetch_add_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32}}
CASE(case21_fetch_add_release_atomic_unsigned_block, r = a.fetch_add(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case22_fetch_add_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case22_fetch_add_acq_rel_atomic_unsigned_block, r = a.fetch_add(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case23_fetch_add_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case23_fetch_add_seq_cst_atomic_unsigned_block, r = a.fetch_add(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case24_fetch_add_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32}}
CASE(case24_fetch_add_relaxed_atomic_unsigned_device, r = a.fetch_add(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case25_fetch_add_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case25_fetch_add_consume_atomic_unsigned_device, r = a.fetch_add(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case26_fetch_add_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case26_fetch_add_acquire_atomic_unsigned_device, r = a.fetch_add(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case27_fetch_add_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32}}
CASE(case27_fetch_add_release_atomic_unsigned_device, r = a.fetch_add(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case28_fetch_add_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case28_fetch_add_acq_rel_atomic_unsigned_device, r = a.fetch_add(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case29_fetch_add_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case29_fetch_add_seq_cst_atomic_unsigned_device, r = a.fetch_add(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case30_fetch_add_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32}}
CASE(case30_fetch_add_relaxed_atomic_unsigned_system, r = a.fetch_add(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case31_fetch_add_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case31_fetch_add_consume_atomic_unsigned_system, r = a.fetch_add(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case32_fetch_add_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case32_fetch_add_acquire_atomic_unsigned_system, r = a.fetch_add(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case33_fetch_add_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32}}
CASE(case33_fetch_add_release_atomic_unsigned_system, r = a.fetch_add(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case34_fetch_add_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case34_fetch_add_acq_rel_atomic_unsigned_system, r = a.fetch_add(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case35_fetch_add_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case35_fetch_add_seq_cst_atomic_unsigned_system, r = a.fetch_add(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case36_fetch_add_relaxed_atomic_long_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64}}
CASE(case36_fetch_add_relaxed_atomic_long_block, r = a.fetch_add(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case37_fetch_add_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case37_fetch_add_consume_atomic_long_block, r = a.fetch_add(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case38_fetch_add_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case38_fetch_add_acquire_atomic_long_block, r = a.fetch_add(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case39_fetch_add_release_atomic_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64}}
CASE(case39_fetch_add_release_atomic_long_block, r = a.fetch_add(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case40_fetch_add_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_fetch_add_acq_rel_atomic_long_block, r = a.fetch_add(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case41_fetch_add_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_fetch_add_seq_cst_atomic_long_block, r = a.fetch_add(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case42_fetch_add_relaxed_atomic_long_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64}}
CASE(case42_fetch_add_relaxed_atomic_long_device, r = a.fetch_add(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case43_fetch_add_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case43_fetch_add_consume_atomic_long_device, r = a.fetch_add(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case44_fetch_add_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case44_fetch_add_acquire_atomic_long_device, r = a.fetch_add(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case45_fetch_add_release_atomic_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64}}
CASE(case45_fetch_add_release_atomic_long_device, r = a.fetch_add(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case46_fetch_add_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case46_fetch_add_acq_rel_atomic_long_device, r = a.fetch_add(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case47_fetch_add_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case47_fetch_add_seq_cst_atomic_long_device, r = a.fetch_add(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case48_fetch_add_relaxed_atomic_long_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64}}
CASE(case48_fetch_add_relaxed_atomic_long_system, r = a.fetch_add(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case49_fetch_add_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case49_fetch_add_consume_atomic_long_system, r = a.fetch_add(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case50_fetch_add_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case50_fetch_add_acquire_atomic_long_system, r = a.fetch_add(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case51_fetch_add_release_atomic_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64}}
CASE(case51_fetch_add_release_atomic_long_system, r = a.fetch_add(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case52_fetch_add_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_fetch_add_acq_rel_atomic_long_system, r = a.fetch_add(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case53_fetch_add_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_fetch_add_seq_cst_atomic_long_system, r = a.fetch_add(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case54_fetch_add_relaxed_atomic_float_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32}}
CASE(case54_fetch_add_relaxed_atomic_float_block, r = a.fetch_add(v, relaxed), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case55_fetch_add_consume_atomic_float_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case55_fetch_add_consume_atomic_float_block, r = a.fetch_add(v, consume), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case56_fetch_add_acquire_atomic_float_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case56_fetch_add_acquire_atomic_float_block, r = a.fetch_add(v, acquire), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case57_fetch_add_release_atomic_float_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32}}
CASE(case57_fetch_add_release_atomic_float_block, r = a.fetch_add(v, release), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case58_fetch_add_acq_rel_atomic_float_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case58_fetch_add_acq_rel_atomic_float_block, r = a.fetch_add(v, acq_rel), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case59_fetch_add_seq_cst_atomic_float_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case59_fetch_add_seq_cst_atomic_float_block, r = a.fetch_add(v, seq_cst), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case60_fetch_add_relaxed_atomic_float_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32}}
CASE(case60_fetch_add_relaxed_atomic_float_device, r = a.fetch_add(v, relaxed), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case61_fetch_add_consume_atomic_float_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case61_fetch_add_consume_atomic_float_device, r = a.fetch_add(v, consume), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case62_fetch_add_acquire_atomic_float_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case62_fetch_add_acquire_atomic_float_device, r = a.fetch_add(v, acquire), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case63_fetch_add_release_atomic_float_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32}}
CASE(case63_fetch_add_release_atomic_float_device, r = a.fetch_add(v, release), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case64_fetch_add_acq_rel_atomic_float_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case64_fetch_add_acq_rel_atomic_float_device, r = a.fetch_add(v, acq_rel), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case65_fetch_add_seq_cst_atomic_float_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case65_fetch_add_seq_cst_atomic_float_device, r = a.fetch_add(v, seq_cst), cuda::atomic<float, device_wide>)

// CHECK-LABEL: .entry case66_fetch_add_relaxed_atomic_float_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32}}
CASE(case66_fetch_add_relaxed_atomic_float_system, r = a.fetch_add(v, relaxed), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case67_fetch_add_consume_atomic_float_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case67_fetch_add_consume_atomic_float_system, r = a.fetch_add(v, consume), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case68_fetch_add_acquire_atomic_float_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case68_fetch_add_acquire_atomic_float_system, r = a.fetch_add(v, acquire), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case69_fetch_add_release_atomic_float_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32}}
CASE(case69_fetch_add_release_atomic_float_system, r = a.fetch_add(v, release), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case70_fetch_add_acq_rel_atomic_float_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.f32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case70_fetch_add_acq_rel_atomic_float_system, r = a.fetch_add(v, acq_rel), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case71_fetch_add_seq_cst_atomic_float_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.f32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case71_fetch_add_seq_cst_atomic_float_system, r = a.fetch_add(v, seq_cst), cuda::atomic<float, system_wide>)

// CHECK-LABEL: .entry case72_fetch_add_relaxed_atomic_double_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64}}
CASE(case72_fetch_add_relaxed_atomic_double_block, r = a.fetch_add(v, relaxed), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case73_fetch_add_consume_atomic_double_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case73_fetch_add_consume_atomic_double_block, r = a.fetch_add(v, consume), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case74_fetch_add_acquire_atomic_double_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case74_fetch_add_acquire_atomic_double_block, r = a.fetch_add(v, acquire), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case75_fetch_add_release_atomic_double_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64}}
CASE(case75_fetch_add_release_atomic_double_block, r = a.fetch_add(v, release), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case76_fetch_add_acq_rel_atomic_double_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.f64|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case76_fetch_add_acq_rel_atomic_double_block, r = a.fetch_add(v, acq_rel), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case77_fetch_add_seq_cst_atomic_double_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case77_fetch_add_seq_cst_atomic_double_block, r = a.fetch_add(v, seq_cst), cuda::atomic<double, block_wide>)

// CHECK-LABEL: .entry case78_fetch_add_relaxed_atomic_double_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64}}
CASE(case78_fetch_add_relaxed_atomic_double_device, r = a.fetch_add(v, relaxed), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case79_fetch_add_consume_atomic_double_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case79_fetch_add_consume_atomic_double_device, r = a.fetch_add(v, consume), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case80_fetch_add_acquire_atomic_double_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_fetch_add_acquire_atomic_double_device, r = a.fetch_add(v, acquire), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case81_fetch_add_release_atomic_double_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64}}
CASE(case81_fetch_add_release_atomic_double_device, r = a.fetch_add(v, release), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case82_fetch_add_acq_rel_atomic_double_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.f64|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case82_fetch_add_acq_rel_atomic_double_device, r = a.fetch_add(v, acq_rel), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case83_fetch_add_seq_cst_atomic_double_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case83_fetch_add_seq_cst_atomic_double_device, r = a.fetch_add(v, seq_cst), cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case84_fetch_add_relaxed_atomic_double_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64}}
CASE(case84_fetch_add_relaxed_atomic_double_system, r = a.fetch_add(v, relaxed), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case85_fetch_add_consume_atomic_double_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case85_fetch_add_consume_atomic_double_system, r = a.fetch_add(v, consume), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case86_fetch_add_acquire_atomic_double_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case86_fetch_add_acquire_atomic_double_system, r = a.fetch_add(v, acquire), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case87_fetch_add_release_atomic_double_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64}}
CASE(case87_fetch_add_release_atomic_double_system, r = a.fetch_add(v, release), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case88_fetch_add_acq_rel_atomic_double_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.f64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.f64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case88_fetch_add_acq_rel_atomic_double_system, r = a.fetch_add(v, acq_rel), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case89_fetch_add_seq_cst_atomic_double_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.f64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.f64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case89_fetch_add_seq_cst_atomic_double_system, r = a.fetch_add(v, seq_cst), cuda::atomic<double, system_wide>)

// CHECK-LABEL: .entry case90_fetch_sub_relaxed_atomic_unsigned_long_block(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64}}
CASE(case90_fetch_sub_relaxed_atomic_unsigned_long_block, r = a.fetch_sub(v, relaxed), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case91_fetch_sub_consume_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case91_fetch_sub_consume_atomic_unsigned_long_block, r = a.fetch_sub(v, consume), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case92_fetch_sub_acquire_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case92_fetch_sub_acquire_atomic_unsigned_long_block, r = a.fetch_sub(v, acquire), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case93_fetch_sub_release_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64}}
CASE(case93_fetch_sub_release_atomic_unsigned_long_block, r = a.fetch_sub(v, release), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case94_fetch_sub_acq_rel_atomic_unsigned_long_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case94_fetch_sub_acq_rel_atomic_unsigned_long_block, r = a.fetch_sub(v, acq_rel), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case95_fetch_sub_seq_cst_atomic_unsigned_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case95_fetch_sub_seq_cst_atomic_unsigned_long_block, r = a.fetch_sub(v, seq_cst), cuda::atomic<unsigned long, block_wide>)

// CHECK-LABEL: .entry case96_fetch_sub_relaxed_atomic_unsigned_long_device(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64}}
CASE(case96_fetch_sub_relaxed_atomic_unsigned_long_device, r = a.fetch_sub(v, relaxed), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case97_fetch_sub_consume_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case97_fetch_sub_consume_atomic_unsigned_long_device, r = a.fetch_sub(v, consume), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case98_fetch_sub_acquire_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case98_fetch_sub_acquire_atomic_unsigned_long_device, r = a.fetch_sub(v, acquire), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case99_fetch_sub_release_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64}}
CASE(case99_fetch_sub_release_atomic_unsigned_long_device, r = a.fetch_sub(v, release), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case100_fetch_sub_acq_rel_atomic_unsigned_long_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case100_fetch_sub_acq_rel_atomic_unsigned_long_device, r = a.fetch_sub(v, acq_rel), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case101_fetch_sub_seq_cst_atomic_unsigned_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case101_fetch_sub_seq_cst_atomic_unsigned_long_device, r = a.fetch_sub(v, seq_cst), cuda::atomic<unsigned long, device_wide>)

// CHECK-LABEL: .entry case102_fetch_sub_relaxed_atomic_unsigned_long_system(
// CHECK: {{atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64}}
CASE(case102_fetch_sub_relaxed_atomic_unsigned_long_system, r = a.fetch_sub(v, relaxed), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case103_fetch_sub_consume_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case103_fetch_sub_consume_atomic_unsigned_long_system, r = a.fetch_sub(v, consume), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case104_fetch_sub_acquire_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case104_fetch_sub_acquire_atomic_unsigned_long_system, r = a.fetch_sub(v, acquire), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case105_fetch_sub_release_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64}}
CASE(case105_fetch_sub_release_atomic_unsigned_long_system, r = a.fetch_sub(v, release), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case106_fetch_sub_acq_rel_atomic_unsigned_long_system(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case106_fetch_sub_acq_rel_atomic_unsigned_long_system, r = a.fetch_sub(v, acq_rel), cuda::atomic<unsigned long, system_wide>)

// CHECK-LABEL: .entry case107_fetch_sub_seq_cst_atomic_unsigned_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case107_fetch_sub_seq_cst_atomic_unsigned_long_system, r = a.fetch_sub(v, seq_cst), cuda::atomic<unsigned long, system_wide>)
