// [atomics.order]: operations and fences before sm_70, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// REQUIRES: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_relaxed_atomic_int_block(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32|(ld\.relaxed\.cta(\.global)?\.[bfsu]32)}}
CASE(case0_load_relaxed_atomic_int_block, r = a.load(relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case1_load_consume_atomic_int_block(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.cta|(ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case1_load_consume_atomic_int_block, r = a.load(consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case2_load_acquire_atomic_int_block(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.cta|(ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case2_load_acquire_atomic_int_block, r = a.load(acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case3_load_seq_cst_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*ld\.volatile(\.global)?\.[bfsu]32.*membar\.cta|(fence\.(sc\.cta|cta\.sc)|membar\.cta).*(ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case3_load_seq_cst_atomic_int_block, r = a.load(seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case4_load_relaxed_atomic_int_device(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32|(ld\.relaxed\.gpu(\.global)?\.[bfsu]32)}}
CASE(case4_load_relaxed_atomic_int_device, r = a.load(relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case5_load_consume_atomic_int_device(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.gl|(ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case5_load_consume_atomic_int_device, r = a.load(consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case6_load_acquire_atomic_int_device(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.gl|(ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case6_load_acquire_atomic_int_device, r = a.load(acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case7_load_seq_cst_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*ld\.volatile(\.global)?\.[bfsu]32.*membar\.gl|(fence\.(sc\.gpu|gpu\.sc)|membar\.gl).*(ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case7_load_seq_cst_atomic_int_device, r = a.load(seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case8_load_relaxed_atomic_int_system(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32|(ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32)}}
CASE(case8_load_relaxed_atomic_int_system, r = a.load(relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case9_load_consume_atomic_int_system(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.sys|(ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case9_load_consume_atomic_int_system, r = a.load(consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case10_load_acquire_atomic_int_system(
// CHECK: {{(?s)ld\.volatile(\.global)?\.[bfsu]32.*membar\.sys|(ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case10_load_acquire_atomic_int_system, r = a.load(acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case11_load_seq_cst_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*ld\.volatile(\.global)?\.[bfsu]32.*membar\.sys|(fence\.(sc\.sys|sys\.sc)|membar\.sys).*(ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case11_load_seq_cst_atomic_int_system, r = a.load(seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case12_store_relaxed_atomic_int_block(
// CHECK: {{(?s)st\.volatile(\.global)?\.[bfsu]32|(st\.relaxed\.cta(\.global)?\.[bfsu]32)}}
CASE(case12_store_relaxed_atomic_int_block, a.store(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case13_store_release_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*st\.volatile(\.global)?\.[bfsu]32|(st\.release\.cta(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bfsu]32)}}
CASE(case13_store_release_atomic_int_block, a.store(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case14_store_seq_cst_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*st\.volatile(\.global)?\.[bfsu]32|(fence\.(sc\.cta|cta\.sc)|membar\.cta).*(st\.relaxed\.cta(\.global)?\.[bfsu]32|st\.release\.cta(\.global)?\.[bfsu]32)}}
CASE(case14_store_seq_cst_atomic_int_block, a.store(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case15_store_relaxed_atomic_int_device(
// CHECK: {{(?s)st\.volatile(\.global)?\.[bfsu]32|(st\.relaxed\.gpu(\.global)?\.[bfsu]32)}}
CASE(case15_store_relaxed_atomic_int_device, a.store(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case16_store_release_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*st\.volatile(\.global)?\.[bfsu]32|(st\.release\.gpu(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]32)}}
CASE(case16_store_release_atomic_int_device, a.store(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case17_store_seq_cst_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*st\.volatile(\.global)?\.[bfsu]32|(fence\.(sc\.gpu|gpu\.sc)|membar\.gl).*(st\.relaxed\.gpu(\.global)?\.[bfsu]32|st\.release\.gpu(\.global)?\.[bfsu]32)}}
CASE(case17_store_seq_cst_atomic_int_device, a.store(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case18_store_relaxed_atomic_int_system(
// CHECK: {{(?s)st\.volatile(\.global)?\.[bfsu]32|(st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32)}}
CASE(case18_store_relaxed_atomic_int_system, a.store(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case19_store_release_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*st\.volatile(\.global)?\.[bfsu]32|(st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32)}}
CASE(case19_store_release_atomic_int_system, a.store(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case20_store_seq_cst_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*st\.volatile(\.global)?\.[bfsu]32|(fence\.(sc\.sys|sys\.sc)|membar\.sys).*(st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32)}}
CASE(case20_store_seq_cst_atomic_int_system, a.store(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case21_exchange_relaxed_atomic_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32)}}
CASE(case21_exchange_relaxed_atomic_int_block, r = a.exchange(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case22_exchange_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*membar\.cta|(atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case22_exchange_consume_atomic_int_block, r = a.exchange(v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case23_exchange_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*membar\.cta|(atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case23_exchange_acquire_atomic_int_block, r = a.exchange(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case24_exchange_release_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32)}}
CASE(case24_exchange_release_atomic_int_block, r = a.exchange(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case25_exchange_acq_rel_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*membar\.cta|(atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case25_exchange_acq_rel_atomic_int_block, r = a.exchange(v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case26_exchange_seq_cst_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*membar\.cta|(fence\.(sc\.cta|cta\.sc)|membar\.cta).*(atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case26_exchange_seq_cst_atomic_int_block, r = a.exchange(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case27_exchange_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32)}}
CASE(case27_exchange_relaxed_atomic_int_device, r = a.exchange(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case28_exchange_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*membar\.gl|(atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case28_exchange_consume_atomic_int_device, r = a.exchange(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case29_exchange_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*membar\.gl|(atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case29_exchange_acquire_atomic_int_device, r = a.exchange(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case30_exchange_release_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32)}}
CASE(case30_exchange_release_atomic_int_device, r = a.exchange(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case31_exchange_acq_rel_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*membar\.gl|(atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case31_exchange_acq_rel_atomic_int_device, r = a.exchange(v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case32_exchange_seq_cst_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*membar\.gl|(fence\.(sc\.gpu|gpu\.sc)|membar\.gl).*(atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case32_exchange_seq_cst_atomic_int_device, r = a.exchange(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case33_exchange_relaxed_atomic_int_system(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32)}}
CASE(case33_exchange_relaxed_atomic_int_system, r = a.exchange(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case34_exchange_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*membar\.sys|(atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case34_exchange_consume_atomic_int_system, r = a.exchange(v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case35_exchange_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*membar\.sys|(atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case35_exchange_acquire_atomic_int_system, r = a.exchange(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case36_exchange_release_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32)}}
CASE(case36_exchange_release_atomic_int_system, r = a.exchange(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case37_exchange_acq_rel_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*membar\.sys|(atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case37_exchange_acq_rel_atomic_int_system, r = a.exchange(v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case38_exchange_seq_cst_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*membar\.sys|(fence\.(sc\.sys|sys\.sc)|membar\.sys).*(atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case38_exchange_seq_cst_atomic_int_system, r = a.exchange(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case39_compare_exchange_strong_relaxed_atomic_int_block(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32)}}
CASE(case39_compare_exchange_strong_relaxed_atomic_int_block, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case40_compare_exchange_strong_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*membar\.cta|(atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case40_compare_exchange_strong_consume_atomic_int_block, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case41_compare_exchange_strong_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*membar\.cta|(atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case41_compare_exchange_strong_acquire_atomic_int_block, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case42_compare_exchange_strong_release_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32)}}
CASE(case42_compare_exchange_strong_release_atomic_int_block, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case43_compare_exchange_strong_acq_rel_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*membar\.cta|(atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case43_compare_exchange_strong_acq_rel_atomic_int_block, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case44_compare_exchange_strong_seq_cst_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*membar\.cta|(fence\.(sc\.cta|cta\.sc)|membar\.cta).*(atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case44_compare_exchange_strong_seq_cst_atomic_int_block, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case45_compare_exchange_strong_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32)}}
CASE(case45_compare_exchange_strong_relaxed_atomic_int_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case46_compare_exchange_strong_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*membar\.gl|(atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case46_compare_exchange_strong_consume_atomic_int_device, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case47_compare_exchange_strong_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*membar\.gl|(atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case47_compare_exchange_strong_acquire_atomic_int_device, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case48_compare_exchange_strong_release_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32)}}
CASE(case48_compare_exchange_strong_release_atomic_int_device, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case49_compare_exchange_strong_acq_rel_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*membar\.gl|(atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case49_compare_exchange_strong_acq_rel_atomic_int_device, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case50_compare_exchange_strong_seq_cst_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*membar\.gl|(fence\.(sc\.gpu|gpu\.sc)|membar\.gl).*(atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case50_compare_exchange_strong_seq_cst_atomic_int_device, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case51_compare_exchange_strong_relaxed_atomic_int_system(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32)}}
CASE(case51_compare_exchange_strong_relaxed_atomic_int_system, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case52_compare_exchange_strong_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*membar\.sys|(atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case52_compare_exchange_strong_consume_atomic_int_system, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case53_compare_exchange_strong_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*membar\.sys|(atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case53_compare_exchange_strong_acquire_atomic_int_system, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case54_compare_exchange_strong_release_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32)}}
CASE(case54_compare_exchange_strong_release_atomic_int_system, ok = a.compare_exchange_strong(e, v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case55_compare_exchange_strong_acq_rel_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*membar\.sys|(atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case55_compare_exchange_strong_acq_rel_atomic_int_system, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case56_compare_exchange_strong_seq_cst_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*membar\.sys|(fence\.(sc\.sys|sys\.sc)|membar\.sys).*(atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case56_compare_exchange_strong_seq_cst_atomic_int_system, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case57_fetch_add_relaxed_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32)}}
CASE(case57_fetch_add_relaxed_atomic_int_block, r = a.fetch_add(v, relaxed), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case58_fetch_add_consume_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*membar\.cta|(atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case58_fetch_add_consume_atomic_int_block, r = a.fetch_add(v, consume), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case59_fetch_add_acquire_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*membar\.cta|(atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case59_fetch_add_acquire_atomic_int_block, r = a.fetch_add(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case60_fetch_add_release_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32)}}
CASE(case60_fetch_add_release_atomic_int_block, r = a.fetch_add(v, release), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case61_fetch_add_acq_rel_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*membar\.cta|(atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case61_fetch_add_acq_rel_atomic_int_block, r = a.fetch_add(v, acq_rel), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case62_fetch_add_seq_cst_atomic_int_block(
// CHECK: {{(?s)membar\.cta.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*membar\.cta|(fence\.(sc\.cta|cta\.sc)|membar\.cta).*(atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;)}}
CASE(case62_fetch_add_seq_cst_atomic_int_block, r = a.fetch_add(v, seq_cst), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case63_fetch_add_relaxed_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32)}}
CASE(case63_fetch_add_relaxed_atomic_int_device, r = a.fetch_add(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case64_fetch_add_consume_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*membar\.gl|(atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case64_fetch_add_consume_atomic_int_device, r = a.fetch_add(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case65_fetch_add_acquire_atomic_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*membar\.gl|(atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case65_fetch_add_acquire_atomic_int_device, r = a.fetch_add(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case66_fetch_add_release_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32)}}
CASE(case66_fetch_add_release_atomic_int_device, r = a.fetch_add(v, release), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case67_fetch_add_acq_rel_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*membar\.gl|(atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case67_fetch_add_acq_rel_atomic_int_device, r = a.fetch_add(v, acq_rel), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case68_fetch_add_seq_cst_atomic_int_device(
// CHECK: {{(?s)membar\.gl.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*membar\.gl|(fence\.(sc\.gpu|gpu\.sc)|membar\.gl).*(atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;)}}
CASE(case68_fetch_add_seq_cst_atomic_int_device, r = a.fetch_add(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case69_fetch_add_relaxed_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32)}}
CASE(case69_fetch_add_relaxed_atomic_int_system, r = a.fetch_add(v, relaxed), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case70_fetch_add_consume_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*membar\.sys|(atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case70_fetch_add_consume_atomic_int_system, r = a.fetch_add(v, consume), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case71_fetch_add_acquire_atomic_int_system(
// CHECK: {{(?s)atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*membar\.sys|(atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case71_fetch_add_acquire_atomic_int_system, r = a.fetch_add(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case72_fetch_add_release_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32)}}
CASE(case72_fetch_add_release_atomic_int_system, r = a.fetch_add(v, release), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case73_fetch_add_acq_rel_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*membar\.sys|(atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case73_fetch_add_acq_rel_atomic_int_system, r = a.fetch_add(v, acq_rel), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case74_fetch_add_seq_cst_atomic_int_system(
// CHECK: {{(?s)membar\.sys.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*membar\.sys|(fence\.(sc\.sys|sys\.sc)|membar\.sys).*(atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;)}}
CASE(case74_fetch_add_seq_cst_atomic_int_system, r = a.fetch_add(v, seq_cst), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case75_atomic_thread_fence_consume_block_atomic_int(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta|fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case75_atomic_thread_fence_consume_block_atomic_int, cuda::atomic_thread_fence(consume, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case76_atomic_thread_fence_acquire_block_atomic_int(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta|fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case76_atomic_thread_fence_acquire_block_atomic_int, cuda::atomic_thread_fence(acquire, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case77_atomic_thread_fence_release_block_atomic_int(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;}}
CASE(case77_atomic_thread_fence_release_block_atomic_int, cuda::atomic_thread_fence(release, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case78_atomic_thread_fence_acq_rel_block_atomic_int(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta|fence(\.acq_rel)?\.cta(\.acq_rel)?;}}
CASE(case78_atomic_thread_fence_acq_rel_block_atomic_int, cuda::atomic_thread_fence(acq_rel, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case79_atomic_thread_fence_seq_cst_block_atomic_int(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta|fence\.(sc\.cta|cta\.sc)|membar\.cta}}
CASE(case79_atomic_thread_fence_seq_cst_block_atomic_int, cuda::atomic_thread_fence(seq_cst, block_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case80_atomic_thread_fence_consume_device_atomic_int(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl|fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_atomic_thread_fence_consume_device_atomic_int, cuda::atomic_thread_fence(consume, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case81_atomic_thread_fence_acquire_device_atomic_int(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl|fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case81_atomic_thread_fence_acquire_device_atomic_int, cuda::atomic_thread_fence(acquire, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case82_atomic_thread_fence_release_device_atomic_int(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;}}
CASE(case82_atomic_thread_fence_release_device_atomic_int, cuda::atomic_thread_fence(release, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case83_atomic_thread_fence_acq_rel_device_atomic_int(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl|fence(\.acq_rel)?\.gpu(\.acq_rel)?;}}
CASE(case83_atomic_thread_fence_acq_rel_device_atomic_int, cuda::atomic_thread_fence(acq_rel, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case84_atomic_thread_fence_seq_cst_device_atomic_int(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl|fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
CASE(case84_atomic_thread_fence_seq_cst_device_atomic_int, cuda::atomic_thread_fence(seq_cst, device_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case85_atomic_thread_fence_consume_system_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys|fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case85_atomic_thread_fence_consume_system_atomic_int, cuda::atomic_thread_fence(consume, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case86_atomic_thread_fence_acquire_system_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys|fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case86_atomic_thread_fence_acquire_system_atomic_int, cuda::atomic_thread_fence(acquire, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case87_atomic_thread_fence_release_system_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;}}
CASE(case87_atomic_thread_fence_release_system_atomic_int, cuda::atomic_thread_fence(release, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case88_atomic_thread_fence_acq_rel_system_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys|fence(\.acq_rel)?\.sys(\.acq_rel)?;}}
CASE(case88_atomic_thread_fence_acq_rel_system_atomic_int, cuda::atomic_thread_fence(acq_rel, system_wide), cuda::atomic<int>)

// CHECK-LABEL: .entry case89_atomic_thread_fence_seq_cst_system_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys|fence\.(sc\.sys|sys\.sc)|membar\.sys}}
CASE(case89_atomic_thread_fence_seq_cst_system_atomic_int, cuda::atomic_thread_fence(seq_cst, system_wide), cuda::atomic<int>)
