// [atomics.types.operations]: compare-and-exchange, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_compare_exchange_weak_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
CASE(case0_compare_exchange_weak_relaxed_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case1_compare_exchange_weak_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_compare_exchange_weak_consume_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case2_compare_exchange_weak_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_compare_exchange_weak_acquire_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case3_compare_exchange_weak_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
CASE(case3_compare_exchange_weak_release_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case4_compare_exchange_weak_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case4_compare_exchange_weak_acq_rel_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case5_compare_exchange_weak_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case5_compare_exchange_weak_seq_cst_atomic_unsigned_block, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case6_compare_exchange_weak_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case6_compare_exchange_weak_relaxed_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case7_compare_exchange_weak_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_compare_exchange_weak_consume_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case8_compare_exchange_weak_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case8_compare_exchange_weak_acquire_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case9_compare_exchange_weak_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case9_compare_exchange_weak_release_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case10_compare_exchange_weak_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case10_compare_exchange_weak_acq_rel_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case11_compare_exchange_weak_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case11_compare_exchange_weak_seq_cst_atomic_unsigned_device, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case12_compare_exchange_weak_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32}}
CASE(case12_compare_exchange_weak_relaxed_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case13_compare_exchange_weak_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_compare_exchange_weak_consume_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case14_compare_exchange_weak_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_compare_exchange_weak_acquire_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case15_compare_exchange_weak_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32}}
CASE(case15_compare_exchange_weak_release_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case16_compare_exchange_weak_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_compare_exchange_weak_acq_rel_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case17_compare_exchange_weak_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_compare_exchange_weak_seq_cst_atomic_unsigned_system, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case18_compare_exchange_weak_relaxed_atomic_long_block(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64}}
CASE(case18_compare_exchange_weak_relaxed_atomic_long_block, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case19_compare_exchange_weak_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case19_compare_exchange_weak_consume_atomic_long_block, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case20_compare_exchange_weak_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case20_compare_exchange_weak_acquire_atomic_long_block, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case21_compare_exchange_weak_release_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64}}
CASE(case21_compare_exchange_weak_release_atomic_long_block, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case22_compare_exchange_weak_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case22_compare_exchange_weak_acq_rel_atomic_long_block, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case23_compare_exchange_weak_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case23_compare_exchange_weak_seq_cst_atomic_long_block, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case24_compare_exchange_weak_relaxed_atomic_long_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
CASE(case24_compare_exchange_weak_relaxed_atomic_long_device, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case25_compare_exchange_weak_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case25_compare_exchange_weak_consume_atomic_long_device, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case26_compare_exchange_weak_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case26_compare_exchange_weak_acquire_atomic_long_device, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case27_compare_exchange_weak_release_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
CASE(case27_compare_exchange_weak_release_atomic_long_device, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case28_compare_exchange_weak_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case28_compare_exchange_weak_acq_rel_atomic_long_device, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case29_compare_exchange_weak_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case29_compare_exchange_weak_seq_cst_atomic_long_device, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case30_compare_exchange_weak_relaxed_atomic_long_system(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64}}
CASE(case30_compare_exchange_weak_relaxed_atomic_long_system, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case31_compare_exchange_weak_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case31_compare_exchange_weak_consume_atomic_long_system, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case32_compare_exchange_weak_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case32_compare_exchange_weak_acquire_atomic_long_system, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case33_compare_exchange_weak_release_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64}}
CASE(case33_compare_exchange_weak_release_atomic_long_system, ok = a.compare_exchange_weak(e, v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case34_compare_exchange_weak_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case34_compare_exchange_weak_acq_rel_atomic_long_system, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case35_compare_exchange_weak_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case35_compare_exchange_weak_seq_cst_atomic_long_system, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case36_compare_exchange_strong_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
CASE(case36_compare_exchange_strong_relaxed_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case37_compare_exchange_strong_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case37_compare_exchange_strong_consume_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case38_compare_exchange_strong_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case38_compare_exchange_strong_acquire_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case39_compare_exchange_strong_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
CASE(case39_compare_exchange_strong_release_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case40_compare_exchange_strong_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_compare_exchange_strong_acq_rel_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case41_compare_exchange_strong_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_compare_exchange_strong_seq_cst_atomic_unsigned_block, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case42_compare_exchange_strong_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case42_compare_exchange_strong_relaxed_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case43_compare_exchange_strong_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case43_compare_exchange_strong_consume_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case44_compare_exchange_strong_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case44_compare_exchange_strong_acquire_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case45_compare_exchange_strong_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case45_compare_exchange_strong_release_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case46_compare_exchange_strong_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case46_compare_exchange_strong_acq_rel_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case47_compare_exchange_strong_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case47_compare_exchange_strong_seq_cst_atomic_unsigned_device, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case48_compare_exchange_strong_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32}}
CASE(case48_compare_exchange_strong_relaxed_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case49_compare_exchange_strong_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case49_compare_exchange_strong_consume_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case50_compare_exchange_strong_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case50_compare_exchange_strong_acquire_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case51_compare_exchange_strong_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32}}
CASE(case51_compare_exchange_strong_release_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case52_compare_exchange_strong_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_compare_exchange_strong_acq_rel_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case53_compare_exchange_strong_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_compare_exchange_strong_seq_cst_atomic_unsigned_system, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case54_compare_exchange_strong_relaxed_atomic_long_block(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64}}
CASE(case54_compare_exchange_strong_relaxed_atomic_long_block, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case55_compare_exchange_strong_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case55_compare_exchange_strong_consume_atomic_long_block, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case56_compare_exchange_strong_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case56_compare_exchange_strong_acquire_atomic_long_block, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case57_compare_exchange_strong_release_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64}}
CASE(case57_compare_exchange_strong_release_atomic_long_block, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case58_compare_exchange_strong_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case58_compare_exchange_strong_acq_rel_atomic_long_block, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case59_compare_exchange_strong_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case59_compare_exchange_strong_seq_cst_atomic_long_block, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case60_compare_exchange_strong_relaxed_atomic_long_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
CASE(case60_compare_exchange_strong_relaxed_atomic_long_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case61_compare_exchange_strong_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case61_compare_exchange_strong_consume_atomic_long_device, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case62_compare_exchange_strong_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case62_compare_exchange_strong_acquire_atomic_long_device, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case63_compare_exchange_strong_release_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
CASE(case63_compare_exchange_strong_release_atomic_long_device, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case64_compare_exchange_strong_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case64_compare_exchange_strong_acq_rel_atomic_long_device, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case65_compare_exchange_strong_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case65_compare_exchange_strong_seq_cst_atomic_long_device, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case66_compare_exchange_strong_relaxed_atomic_long_system(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64}}
CASE(case66_compare_exchange_strong_relaxed_atomic_long_system, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case67_compare_exchange_strong_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case67_compare_exchange_strong_consume_atomic_long_system, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case68_compare_exchange_strong_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case68_compare_exchange_strong_acquire_atomic_long_system, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case69_compare_exchange_strong_release_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64}}
CASE(case69_compare_exchange_strong_release_atomic_long_system, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case70_compare_exchange_strong_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case70_compare_exchange_strong_acq_rel_atomic_long_system, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case71_compare_exchange_strong_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case71_compare_exchange_strong_seq_cst_atomic_long_system, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case72_compare_exchange_weak_relaxed_relaxed_atomic_int_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case72_compare_exchange_weak_relaxed_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, relaxed, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case73_compare_exchange_weak_relaxed_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case73_compare_exchange_weak_relaxed_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, relaxed, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case74_compare_exchange_weak_relaxed_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case74_compare_exchange_weak_relaxed_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, relaxed, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case75_compare_exchange_weak_relaxed_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case75_compare_exchange_weak_relaxed_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, relaxed, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case76_compare_exchange_weak_consume_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case76_compare_exchange_weak_consume_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, consume, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case77_compare_exchange_weak_consume_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case77_compare_exchange_weak_consume_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, consume, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case78_compare_exchange_weak_consume_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case78_compare_exchange_weak_consume_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, consume, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case79_compare_exchange_weak_consume_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case79_compare_exchange_weak_consume_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, consume, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case80_compare_exchange_weak_acquire_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_compare_exchange_weak_acquire_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, acquire, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case81_compare_exchange_weak_acquire_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case81_compare_exchange_weak_acquire_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, acquire, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case82_compare_exchange_weak_acquire_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case82_compare_exchange_weak_acquire_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, acquire, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case83_compare_exchange_weak_acquire_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case83_compare_exchange_weak_acquire_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, acquire, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case84_compare_exchange_weak_release_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case84_compare_exchange_weak_release_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, release, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case85_compare_exchange_weak_release_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case85_compare_exchange_weak_release_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, release, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case86_compare_exchange_weak_release_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case86_compare_exchange_weak_release_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, release, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case87_compare_exchange_weak_release_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case87_compare_exchange_weak_release_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, release, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case88_compare_exchange_weak_acq_rel_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case88_compare_exchange_weak_acq_rel_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, acq_rel, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case89_compare_exchange_weak_acq_rel_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case89_compare_exchange_weak_acq_rel_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, acq_rel, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case90_compare_exchange_weak_acq_rel_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case90_compare_exchange_weak_acq_rel_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, acq_rel, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case91_compare_exchange_weak_acq_rel_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case91_compare_exchange_weak_acq_rel_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, acq_rel, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case92_compare_exchange_weak_seq_cst_relaxed_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case92_compare_exchange_weak_seq_cst_relaxed_atomic_int_device, ok = a.compare_exchange_weak(e, v, seq_cst, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case93_compare_exchange_weak_seq_cst_consume_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case93_compare_exchange_weak_seq_cst_consume_atomic_int_device, ok = a.compare_exchange_weak(e, v, seq_cst, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case94_compare_exchange_weak_seq_cst_acquire_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case94_compare_exchange_weak_seq_cst_acquire_atomic_int_device, ok = a.compare_exchange_weak(e, v, seq_cst, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case95_compare_exchange_weak_seq_cst_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case95_compare_exchange_weak_seq_cst_seq_cst_atomic_int_device, ok = a.compare_exchange_weak(e, v, seq_cst, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case96_compare_exchange_strong_relaxed_relaxed_atomic_int_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case96_compare_exchange_strong_relaxed_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, relaxed, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case97_compare_exchange_strong_relaxed_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case97_compare_exchange_strong_relaxed_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, relaxed, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case98_compare_exchange_strong_relaxed_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case98_compare_exchange_strong_relaxed_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, relaxed, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case99_compare_exchange_strong_relaxed_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case99_compare_exchange_strong_relaxed_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, relaxed, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case100_compare_exchange_strong_consume_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case100_compare_exchange_strong_consume_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, consume, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case101_compare_exchange_strong_consume_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case101_compare_exchange_strong_consume_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, consume, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case102_compare_exchange_strong_consume_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case102_compare_exchange_strong_consume_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, consume, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case103_compare_exchange_strong_consume_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case103_compare_exchange_strong_consume_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, consume, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case104_compare_exchange_strong_acquire_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case104_compare_exchange_strong_acquire_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, acquire, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case105_compare_exchange_strong_acquire_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case105_compare_exchange_strong_acquire_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, acquire, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case106_compare_exchange_strong_acquire_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case106_compare_exchange_strong_acquire_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, acquire, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case107_compare_exchange_strong_acquire_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case107_compare_exchange_strong_acquire_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, acquire, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case108_compare_exchange_strong_release_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32}}
CASE(case108_compare_exchange_strong_release_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, release, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case109_compare_exchange_strong_release_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case109_compare_exchange_strong_release_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, release, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case110_compare_exchange_strong_release_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case110_compare_exchange_strong_release_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, release, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case111_compare_exchange_strong_release_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case111_compare_exchange_strong_release_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, release, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case112_compare_exchange_strong_acq_rel_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case112_compare_exchange_strong_acq_rel_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, acq_rel, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case113_compare_exchange_strong_acq_rel_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case113_compare_exchange_strong_acq_rel_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, acq_rel, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case114_compare_exchange_strong_acq_rel_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case114_compare_exchange_strong_acq_rel_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, acq_rel, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case115_compare_exchange_strong_acq_rel_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case115_compare_exchange_strong_acq_rel_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, acq_rel, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case116_compare_exchange_strong_seq_cst_relaxed_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case116_compare_exchange_strong_seq_cst_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, seq_cst, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case117_compare_exchange_strong_seq_cst_consume_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case117_compare_exchange_strong_seq_cst_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, seq_cst, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case118_compare_exchange_strong_seq_cst_acquire_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case118_compare_exchange_strong_seq_cst_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, seq_cst, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case119_compare_exchange_strong_seq_cst_seq_cst_atomic_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case119_compare_exchange_strong_seq_cst_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, seq_cst, seq_cst), cuda::atomic<int, device_wide>)
