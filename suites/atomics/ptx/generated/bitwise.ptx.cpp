// [atomics.order]: fetch_and, fetch_or and fetch_xor, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_fetch_and_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32}}
CASE(case0_fetch_and_relaxed_atomic_unsigned_block, r = a.fetch_and(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case1_fetch_and_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_fetch_and_consume_atomic_unsigned_block, r = a.fetch_and(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case2_fetch_and_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_fetch_and_acquire_atomic_unsigned_block, r = a.fetch_and(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case3_fetch_and_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.release\.cta(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32}}
CASE(case3_fetch_and_release_atomic_unsigned_block, r = a.fetch_and(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case4_fetch_and_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.cta(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.cta(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case4_fetch_and_acq_rel_atomic_unsigned_block, r = a.fetch_and(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case5_fetch_and_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.cta(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case5_fetch_and_seq_cst_atomic_unsigned_block, r = a.fetch_and(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case6_fetch_and_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32}}
CASE(case6_fetch_and_relaxed_atomic_unsigned_device, r = a.fetch_and(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case7_fetch_and_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_fetch_and_consume_atomic_unsigned_device, r = a.fetch_and(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case8_fetch_and_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case8_fetch_and_acquire_atomic_unsigned_device, r = a.fetch_and(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case9_fetch_and_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32}}
CASE(case9_fetch_and_release_atomic_unsigned_device, r = a.fetch_and(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case10_fetch_and_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case10_fetch_and_acq_rel_atomic_unsigned_device, r = a.fetch_and(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case11_fetch_and_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)(\.gpu)?(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case11_fetch_and_seq_cst_atomic_unsigned_device, r = a.fetch_and(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case12_fetch_and_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32}}
CASE(case12_fetch_and_relaxed_atomic_unsigned_system, r = a.fetch_and(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case13_fetch_and_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_fetch_and_consume_atomic_unsigned_system, r = a.fetch_and(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case14_fetch_and_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_fetch_and_acquire_atomic_unsigned_system, r = a.fetch_and(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case15_fetch_and_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32}}
CASE(case15_fetch_and_release_atomic_unsigned_system, r = a.fetch_and(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case16_fetch_and_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_fetch_and_acq_rel_atomic_unsigned_system, r = a.fetch_and(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case17_fetch_and_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_fetch_and_seq_cst_atomic_unsigned_system, r = a.fetch_and(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case18_fetch_and_relaxed_atomic_long_block(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64}}
CASE(case18_fetch_and_relaxed_atomic_long_block, r = a.fetch_and(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case19_fetch_and_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case19_fetch_and_consume_atomic_long_block, r = a.fetch_and(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case20_fetch_and_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case20_fetch_and_acquire_atomic_long_block, r = a.fetch_and(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case21_fetch_and_release_atomic_long_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.release\.cta(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64}}
CASE(case21_fetch_and_release_atomic_long_block, r = a.fetch_and(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case22_fetch_and_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.cta(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b64|(atom(\.and|\.global)*\.release\.cta(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case22_fetch_and_acq_rel_atomic_long_block, r = a.fetch_and(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case23_fetch_and_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.cta(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case23_fetch_and_seq_cst_atomic_long_block, r = a.fetch_and(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case24_fetch_and_relaxed_atomic_long_device(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64}}
CASE(case24_fetch_and_relaxed_atomic_long_device, r = a.fetch_and(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case25_fetch_and_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case25_fetch_and_consume_atomic_long_device, r = a.fetch_and(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case26_fetch_and_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case26_fetch_and_acquire_atomic_long_device, r = a.fetch_and(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case27_fetch_and_release_atomic_long_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64}}
CASE(case27_fetch_and_release_atomic_long_device, r = a.fetch_and(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case28_fetch_and_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel(\.gpu)?(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b64|(atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case28_fetch_and_acq_rel_atomic_long_device, r = a.fetch_and(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case29_fetch_and_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)(\.gpu)?(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case29_fetch_and_seq_cst_atomic_long_device, r = a.fetch_and(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case30_fetch_and_relaxed_atomic_long_system(
// CHECK: {{atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64}}
CASE(case30_fetch_and_relaxed_atomic_long_system, r = a.fetch_and(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case31_fetch_and_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case31_fetch_and_consume_atomic_long_system, r = a.fetch_and(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case32_fetch_and_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case32_fetch_and_acquire_atomic_long_system, r = a.fetch_and(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case33_fetch_and_release_atomic_long_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64}}
CASE(case33_fetch_and_release_atomic_long_system, r = a.fetch_and(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case34_fetch_and_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.sys(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b64|(atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case34_fetch_and_acq_rel_atomic_long_system, r = a.fetch_and(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case35_fetch_and_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b64|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case35_fetch_and_seq_cst_atomic_long_system, r = a.fetch_and(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case36_fetch_or_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32}}
CASE(case36_fetch_or_relaxed_atomic_unsigned_block, r = a.fetch_or(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case37_fetch_or_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case37_fetch_or_consume_atomic_unsigned_block, r = a.fetch_or(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case38_fetch_or_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case38_fetch_or_acquire_atomic_unsigned_block, r = a.fetch_or(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case39_fetch_or_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.release\.cta(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32}}
CASE(case39_fetch_or_release_atomic_unsigned_block, r = a.fetch_or(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case40_fetch_or_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.cta(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.cta(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_fetch_or_acq_rel_atomic_unsigned_block, r = a.fetch_or(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case41_fetch_or_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.cta(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_fetch_or_seq_cst_atomic_unsigned_block, r = a.fetch_or(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case42_fetch_or_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32}}
CASE(case42_fetch_or_relaxed_atomic_unsigned_device, r = a.fetch_or(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case43_fetch_or_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case43_fetch_or_consume_atomic_unsigned_device, r = a.fetch_or(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case44_fetch_or_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case44_fetch_or_acquire_atomic_unsigned_device, r = a.fetch_or(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case45_fetch_or_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32}}
CASE(case45_fetch_or_release_atomic_unsigned_device, r = a.fetch_or(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case46_fetch_or_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case46_fetch_or_acq_rel_atomic_unsigned_device, r = a.fetch_or(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case47_fetch_or_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)(\.gpu)?(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case47_fetch_or_seq_cst_atomic_unsigned_device, r = a.fetch_or(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case48_fetch_or_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32}}
CASE(case48_fetch_or_relaxed_atomic_unsigned_system, r = a.fetch_or(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case49_fetch_or_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case49_fetch_or_consume_atomic_unsigned_system, r = a.fetch_or(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case50_fetch_or_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case50_fetch_or_acquire_atomic_unsigned_system, r = a.fetch_or(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case51_fetch_or_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32}}
CASE(case51_fetch_or_release_atomic_unsigned_system, r = a.fetch_or(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case52_fetch_or_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_fetch_or_acq_rel_atomic_unsigned_system, r = a.fetch_or(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case53_fetch_or_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_fetch_or_seq_cst_atomic_unsigned_system, r = a.fetch_or(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case54_fetch_or_relaxed_atomic_long_block(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64}}
CASE(case54_fetch_or_relaxed_atomic_long_block, r = a.fetch_or(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case55_fetch_or_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case55_fetch_or_consume_atomic_long_block, r = a.fetch_or(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case56_fetch_or_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case56_fetch_or_acquire_atomic_long_block, r = a.fetch_or(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case57_fetch_or_release_atomic_long_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.release\.cta(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64}}
CASE(case57_fetch_or_release_atomic_long_block, r = a.fetch_or(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case58_fetch_or_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.cta(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b64|(atom(\.or|\.global)*\.release\.cta(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case58_fetch_or_acq_rel_atomic_long_block, r = a.fetch_or(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case59_fetch_or_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.cta(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case59_fetch_or_seq_cst_atomic_long_block, r = a.fetch_or(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case60_fetch_or_relaxed_atomic_long_device(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64}}
CASE(case60_fetch_or_relaxed_atomic_long_device, r = a.fetch_or(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case61_fetch_or_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case61_fetch_or_consume_atomic_long_device, r = a.fetch_or(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case62_fetch_or_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case62_fetch_or_acquire_atomic_long_device, r = a.fetch_or(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case63_fetch_or_release_atomic_long_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64}}
CASE(case63_fetch_or_release_atomic_long_device, r = a.fetch_or(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case64_fetch_or_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel(\.gpu)?(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b64|(atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case64_fetch_or_acq_rel_atomic_long_device, r = a.fetch_or(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case65_fetch_or_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)(\.gpu)?(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case65_fetch_or_seq_cst_atomic_long_device, r = a.fetch_or(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case66_fetch_or_relaxed_atomic_long_system(
// CHECK: {{atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64}}
CASE(case66_fetch_or_relaxed_atomic_long_system, r = a.fetch_or(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case67_fetch_or_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case67_fetch_or_consume_atomic_long_system, r = a.fetch_or(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case68_fetch_or_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case68_fetch_or_acquire_atomic_long_system, r = a.fetch_or(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case69_fetch_or_release_atomic_long_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64}}
CASE(case69_fetch_or_release_atomic_long_system, r = a.fetch_or(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case70_fetch_or_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.sys(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b64|(atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case70_fetch_or_acq_rel_atomic_long_system, r = a.fetch_or(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case71_fetch_or_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b64|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case71_fetch_or_seq_cst_atomic_long_system, r = a.fetch_or(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case72_fetch_xor_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32}}
CASE(case72_fetch_xor_relaxed_atomic_unsigned_block, r = a.fetch_xor(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case73_fetch_xor_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case73_fetch_xor_consume_atomic_unsigned_block, r = a.fetch_xor(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case74_fetch_xor_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case74_fetch_xor_acquire_atomic_unsigned_block, r = a.fetch_xor(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case75_fetch_xor_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release\.cta(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32}}
CASE(case75_fetch_xor_release_atomic_unsigned_block, r = a.fetch_xor(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case76_fetch_xor_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.cta(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.cta(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case76_fetch_xor_acq_rel_atomic_unsigned_block, r = a.fetch_xor(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case77_fetch_xor_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.cta(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case77_fetch_xor_seq_cst_atomic_unsigned_block, r = a.fetch_xor(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case78_fetch_xor_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32}}
CASE(case78_fetch_xor_relaxed_atomic_unsigned_device, r = a.fetch_xor(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case79_fetch_xor_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case79_fetch_xor_consume_atomic_unsigned_device, r = a.fetch_xor(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case80_fetch_xor_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_fetch_xor_acquire_atomic_unsigned_device, r = a.fetch_xor(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case81_fetch_xor_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32}}
CASE(case81_fetch_xor_release_atomic_unsigned_device, r = a.fetch_xor(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case82_fetch_xor_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case82_fetch_xor_acq_rel_atomic_unsigned_device, r = a.fetch_xor(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case83_fetch_xor_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)(\.gpu)?(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case83_fetch_xor_seq_cst_atomic_unsigned_device, r = a.fetch_xor(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case84_fetch_xor_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32}}
CASE(case84_fetch_xor_relaxed_atomic_unsigned_system, r = a.fetch_xor(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case85_fetch_xor_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case85_fetch_xor_consume_atomic_unsigned_system, r = a.fetch_xor(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case86_fetch_xor_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case86_fetch_xor_acquire_atomic_unsigned_system, r = a.fetch_xor(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case87_fetch_xor_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32}}
CASE(case87_fetch_xor_release_atomic_unsigned_system, r = a.fetch_xor(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case88_fetch_xor_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case88_fetch_xor_acq_rel_atomic_unsigned_system, r = a.fetch_xor(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case89_fetch_xor_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case89_fetch_xor_seq_cst_atomic_unsigned_system, r = a.fetch_xor(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case90_fetch_xor_relaxed_atomic_long_block(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64}}
CASE(case90_fetch_xor_relaxed_atomic_long_block, r = a.fetch_xor(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case91_fetch_xor_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case91_fetch_xor_consume_atomic_long_block, r = a.fetch_xor(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case92_fetch_xor_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case92_fetch_xor_acquire_atomic_long_block, r = a.fetch_xor(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case93_fetch_xor_release_atomic_long_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release\.cta(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64}}
CASE(case93_fetch_xor_release_atomic_long_block, r = a.fetch_xor(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case94_fetch_xor_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.cta(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b64|(atom(\.xor|\.global)*\.release\.cta(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case94_fetch_xor_acq_rel_atomic_long_block, r = a.fetch_xor(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case95_fetch_xor_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.cta(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case95_fetch_xor_seq_cst_atomic_long_block, r = a.fetch_xor(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case96_fetch_xor_relaxed_atomic_long_device(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64}}
CASE(case96_fetch_xor_relaxed_atomic_long_device, r = a.fetch_xor(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case97_fetch_xor_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case97_fetch_xor_consume_atomic_long_device, r = a.fetch_xor(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case98_fetch_xor_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case98_fetch_xor_acquire_atomic_long_device, r = a.fetch_xor(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case99_fetch_xor_release_atomic_long_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64}}
CASE(case99_fetch_xor_release_atomic_long_device, r = a.fetch_xor(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case100_fetch_xor_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel(\.gpu)?(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b64|(atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case100_fetch_xor_acq_rel_atomic_long_device, r = a.fetch_xor(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case101_fetch_xor_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)(\.gpu)?(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case101_fetch_xor_seq_cst_atomic_long_device, r = a.fetch_xor(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case102_fetch_xor_relaxed_atomic_long_system(
// CHECK: {{atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64}}
CASE(case102_fetch_xor_relaxed_atomic_long_system, r = a.fetch_xor(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case103_fetch_xor_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case103_fetch_xor_consume_atomic_long_system, r = a.fetch_xor(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case104_fetch_xor_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case104_fetch_xor_acquire_atomic_long_system, r = a.fetch_xor(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case105_fetch_xor_release_atomic_long_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64}}
CASE(case105_fetch_xor_release_atomic_long_system, r = a.fetch_xor(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case106_fetch_xor_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.sys(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b64|(atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case106_fetch_xor_acq_rel_atomic_long_system, r = a.fetch_xor(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case107_fetch_xor_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b64|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case107_fetch_xor_seq_cst_atomic_long_system, r = a.fetch_xor(v, seq_cst), cuda::atomic<long, system_wide>)
