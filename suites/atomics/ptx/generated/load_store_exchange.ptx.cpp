// [atomics.order]: load, store and exchange, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_relaxed_atomic_unsigned_block(
// CHECK: {{ld\.relaxed\.cta(\.global)?\.[bfsu]32}}
CASE(case0_load_relaxed_atomic_unsigned_block, r = a.load(relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case1_load_consume_atomic_unsigned_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_load_consume_atomic_unsigned_block, r = a.load(consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case2_load_acquire_atomic_unsigned_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_load_acquire_atomic_unsigned_block, r = a.load(acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case3_load_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case3_load_seq_cst_atomic_unsigned_block, r = a.load(seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case4_load_relaxed_atomic_unsigned_device(
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bfsu]32}}
CASE(case4_load_relaxed_atomic_unsigned_device, r = a.load(relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case5_load_consume_atomic_unsigned_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case5_load_consume_atomic_unsigned_device, r = a.load(consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case6_load_acquire_atomic_unsigned_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case6_load_acquire_atomic_unsigned_device, r = a.load(acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case7_load_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_load_seq_cst_atomic_unsigned_device, r = a.load(seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case8_load_relaxed_atomic_unsigned_system(
// CHECK: {{ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case8_load_relaxed_atomic_unsigned_system, r = a.load(relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case9_load_consume_atomic_unsigned_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case9_load_consume_atomic_unsigned_system, r = a.load(consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case10_load_acquire_atomic_unsigned_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case10_load_acquire_atomic_unsigned_system, r = a.load(acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case11_load_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case11_load_seq_cst_atomic_unsigned_system, r = a.load(seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case12_load_relaxed_atomic_long_block(
// CHECK: {{ld\.relaxed\.cta(\.global)?\.[bfsu]64}}
CASE(case12_load_relaxed_atomic_long_block, r = a.load(relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case13_load_consume_atomic_long_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]64|ld\.relaxed\.cta(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case13_load_consume_atomic_long_block, r = a.load(consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case14_load_acquire_atomic_long_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]64|ld\.relaxed\.cta(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case14_load_acquire_atomic_long_block, r = a.load(acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case15_load_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]64|ld\.relaxed\.cta(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case15_load_seq_cst_atomic_long_block, r = a.load(seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case16_load_relaxed_atomic_long_device(
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bfsu]64}}
CASE(case16_load_relaxed_atomic_long_device, r = a.load(relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case17_load_consume_atomic_long_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]64|ld\.relaxed\.gpu(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case17_load_consume_atomic_long_device, r = a.load(consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case18_load_acquire_atomic_long_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]64|ld\.relaxed\.gpu(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case18_load_acquire_atomic_long_device, r = a.load(acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case19_load_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]64|ld\.relaxed\.gpu(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case19_load_seq_cst_atomic_long_device, r = a.load(seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case20_load_relaxed_atomic_long_system(
// CHECK: {{ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64}}
CASE(case20_load_relaxed_atomic_long_system, r = a.load(relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case21_load_consume_atomic_long_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]64|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case21_load_consume_atomic_long_system, r = a.load(consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case22_load_acquire_atomic_long_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]64|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case22_load_acquire_atomic_long_system, r = a.load(acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case23_load_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]64|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case23_load_seq_cst_atomic_long_system, r = a.load(seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case24_store_relaxed_atomic_unsigned_block(
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]32}}
CASE(case24_store_relaxed_atomic_unsigned_block, a.store(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case25_store_release_atomic_unsigned_block(
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bfsu]32}}
CASE(case25_store_release_atomic_unsigned_block, a.store(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case26_store_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]32|st\.release\.cta(\.global)?\.[bfsu]32}}
CASE(case26_store_seq_cst_atomic_unsigned_block, a.store(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case27_store_relaxed_atomic_unsigned_device(
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]32}}
CASE(case27_store_relaxed_atomic_unsigned_device, a.store(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case28_store_release_atomic_unsigned_device(
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]32}}
CASE(case28_store_release_atomic_unsigned_device, a.store(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case29_store_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]32|st\.release\.gpu(\.global)?\.[bfsu]32}}
CASE(case29_store_seq_cst_atomic_unsigned_device, a.store(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case30_store_relaxed_atomic_unsigned_system(
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case30_store_relaxed_atomic_unsigned_system, a.store(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case31_store_release_atomic_unsigned_system(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case31_store_release_atomic_unsigned_system, a.store(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case32_store_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case32_store_seq_cst_atomic_unsigned_system, a.store(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case33_store_relaxed_atomic_long_block(
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]64}}
CASE(case33_store_relaxed_atomic_long_block, a.store(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case34_store_release_atomic_long_block(
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bfsu]64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bfsu]64}}
CASE(case34_store_release_atomic_long_block, a.store(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case35_store_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]64|st\.release\.cta(\.global)?\.[bfsu]64}}
CASE(case35_store_seq_cst_atomic_long_block, a.store(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case36_store_relaxed_atomic_long_device(
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]64}}
CASE(case36_store_relaxed_atomic_long_device, a.store(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case37_store_release_atomic_long_device(
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bfsu]64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]64}}
CASE(case37_store_release_atomic_long_device, a.store(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case38_store_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]64|st\.release\.gpu(\.global)?\.[bfsu]64}}
CASE(case38_store_seq_cst_atomic_long_device, a.store(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case39_store_relaxed_atomic_long_system(
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64}}
CASE(case39_store_relaxed_atomic_long_system, a.store(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case40_store_release_atomic_long_system(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64}}
CASE(case40_store_release_atomic_long_system, a.store(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case41_store_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64|st\.release\.sys(\.global)?\.[bfsu]64}}
CASE(case41_store_seq_cst_atomic_long_system, a.store(v, seq_cst), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case42_exchange_relaxed_atomic_unsigned_block(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32}}
CASE(case42_exchange_relaxed_atomic_unsigned_block, r = a.exchange(v, relaxed), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case43_exchange_consume_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case43_exchange_consume_atomic_unsigned_block, r = a.exchange(v, consume), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case44_exchange_acquire_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case44_exchange_acquire_atomic_unsigned_block, r = a.exchange(v, acquire), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case45_exchange_release_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32}}
CASE(case45_exchange_release_atomic_unsigned_block, r = a.exchange(v, release), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case46_exchange_acq_rel_atomic_unsigned_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case46_exchange_acq_rel_atomic_unsigned_block, r = a.exchange(v, acq_rel), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case47_exchange_seq_cst_atomic_unsigned_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case47_exchange_seq_cst_atomic_unsigned_block, r = a.exchange(v, seq_cst), cuda::atomic<unsigned, block_wide>)

// CHECK-LABEL: .entry case48_exchange_relaxed_atomic_unsigned_device(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32}}
CASE(case48_exchange_relaxed_atomic_unsigned_device, r = a.exchange(v, relaxed), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case49_exchange_consume_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case49_exchange_consume_atomic_unsigned_device, r = a.exchange(v, consume), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case50_exchange_acquire_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case50_exchange_acquire_atomic_unsigned_device, r = a.exchange(v, acquire), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case51_exchange_release_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32}}
CASE(case51_exchange_release_atomic_unsigned_device, r = a.exchange(v, release), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case52_exchange_acq_rel_atomic_unsigned_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case52_exchange_acq_rel_atomic_unsigned_device, r = a.exchange(v, acq_rel), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case53_exchange_seq_cst_atomic_unsigned_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case53_exchange_seq_cst_atomic_unsigned_device, r = a.exchange(v, seq_cst), cuda::atomic<unsigned, device_wide>)

// CHECK-LABEL: .entry case54_exchange_relaxed_atomic_unsigned_system(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32}}
CASE(case54_exchange_relaxed_atomic_unsigned_system, r = a.exchange(v, relaxed), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case55_exchange_consume_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case55_exchange_consume_atomic_unsigned_system, r = a.exchange(v, consume), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case56_exchange_acquire_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case56_exchange_acquire_atomic_unsigned_system, r = a.exchange(v, acquire), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case57_exchange_release_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32}}
CASE(case57_exchange_release_atomic_unsigned_system, r = a.exchange(v, release), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case58_exchange_acq_rel_atomic_unsigned_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case58_exchange_acq_rel_atomic_unsigned_system, r = a.exchange(v, acq_rel), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case59_exchange_seq_cst_atomic_unsigned_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case59_exchange_seq_cst_atomic_unsigned_system, r = a.exchange(v, seq_cst), cuda::atomic<unsigned, system_wide>)

// CHECK-LABEL: .entry case60_exchange_relaxed_atomic_long_block(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64}}
CASE(case60_exchange_relaxed_atomic_long_block, r = a.exchange(v, relaxed), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case61_exchange_consume_atomic_long_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case61_exchange_consume_atomic_long_block, r = a.exchange(v, consume), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case62_exchange_acquire_atomic_long_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case62_exchange_acquire_atomic_long_block, r = a.exchange(v, acquire), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case63_exchange_release_atomic_long_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64}}
CASE(case63_exchange_release_atomic_long_block, r = a.exchange(v, release), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case64_exchange_acq_rel_atomic_long_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b64|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case64_exchange_acq_rel_atomic_long_block, r = a.exchange(v, acq_rel), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case65_exchange_seq_cst_atomic_long_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case65_exchange_seq_cst_atomic_long_block, r = a.exchange(v, seq_cst), cuda::atomic<long, block_wide>)

// CHECK-LABEL: .entry case66_exchange_relaxed_atomic_long_device(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64}}
CASE(case66_exchange_relaxed_atomic_long_device, r = a.exchange(v, relaxed), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case67_exchange_consume_atomic_long_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case67_exchange_consume_atomic_long_device, r = a.exchange(v, consume), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case68_exchange_acquire_atomic_long_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case68_exchange_acquire_atomic_long_device, r = a.exchange(v, acquire), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case69_exchange_release_atomic_long_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64}}
CASE(case69_exchange_release_atomic_long_device, r = a.exchange(v, release), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case70_exchange_acq_rel_atomic_long_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b64|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case70_exchange_acq_rel_atomic_long_device, r = a.exchange(v, acq_rel), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case71_exchange_seq_cst_atomic_long_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case71_exchange_seq_cst_atomic_long_device, r = a.exchange(v, seq_cst), cuda::atomic<long, device_wide>)

// CHECK-LABEL: .entry case72_exchange_relaxed_atomic_long_system(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64}}
CASE(case72_exchange_relaxed_atomic_long_system, r = a.exchange(v, relaxed), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case73_exchange_consume_atomic_long_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case73_exchange_consume_atomic_long_system, r = a.exchange(v, consume), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case74_exchange_acquire_atomic_long_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case74_exchange_acquire_atomic_long_system, r = a.exchange(v, acquire), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case75_exchange_release_atomic_long_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64}}
CASE(case75_exchange_release_atomic_long_system, r = a.exchange(v, release), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case76_exchange_acq_rel_atomic_long_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b64|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case76_exchange_acq_rel_atomic_long_system, r = a.exchange(v, acq_rel), cuda::atomic<long, system_wide>)

// CHECK-LABEL: .entry case77_exchange_seq_cst_atomic_long_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case77_exchange_seq_cst_atomic_long_system, r = a.exchange(v, seq_cst), cuda::atomic<long, system_wide>)
