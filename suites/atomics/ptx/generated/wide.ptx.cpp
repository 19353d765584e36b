// libcu++ atomic_ref on 16 bytes, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-90, pre-libcudacxx-3.2, pre-ctk-12.4

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_relaxed_atomic_ref_Wide_4_16_block(
// CHECK: {{ld\.relaxed\.cta(\.global)?\.[bfsu]128}}
CASE(case0_load_relaxed_atomic_ref_Wide_4_16_block, r = a.load(relaxed), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case1_load_consume_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]128|ld\.relaxed\.cta(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case1_load_consume_atomic_ref_Wide_4_16_block, r = a.load(consume), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case2_load_acquire_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]128|ld\.relaxed\.cta(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case2_load_acquire_atomic_ref_Wide_4_16_block, r = a.load(acquire), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case3_load_seq_cst_atomic_ref_Wide_4_16_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]128|ld\.relaxed\.cta(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case3_load_seq_cst_atomic_ref_Wide_4_16_block, r = a.load(seq_cst), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case4_load_relaxed_atomic_ref_Wide_4_16_device(
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bfsu]128}}
CASE(case4_load_relaxed_atomic_ref_Wide_4_16_device, r = a.load(relaxed), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case5_load_consume_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]128|ld\.relaxed\.gpu(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case5_load_consume_atomic_ref_Wide_4_16_device, r = a.load(consume), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case6_load_acquire_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]128|ld\.relaxed\.gpu(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case6_load_acquire_atomic_ref_Wide_4_16_device, r = a.load(acquire), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case7_load_seq_cst_atomic_ref_Wide_4_16_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]128|ld\.relaxed\.gpu(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case7_load_seq_cst_atomic_ref_Wide_4_16_device, r = a.load(seq_cst), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case8_load_relaxed_atomic_ref_Wide_4_16_system(
// CHECK: {{ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128}}
CASE(case8_load_relaxed_atomic_ref_Wide_4_16_system, r = a.load(relaxed), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case9_load_consume_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]128|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case9_load_consume_atomic_ref_Wide_4_16_system, r = a.load(consume), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case10_load_acquire_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]128|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case10_load_acquire_atomic_ref_Wide_4_16_system, r = a.load(acquire), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case11_load_seq_cst_atomic_ref_Wide_4_16_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]128|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case11_load_seq_cst_atomic_ref_Wide_4_16_system, r = a.load(seq_cst), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case12_store_relaxed_atomic_ref_Wide_4_16_block(
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]128}}
CASE(case12_store_relaxed_atomic_ref_Wide_4_16_block, a.store(v, relaxed), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case13_store_release_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bfsu]128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bfsu]128}}
CASE(case13_store_release_atomic_ref_Wide_4_16_block, a.store(v, release), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case14_store_seq_cst_atomic_ref_Wide_4_16_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]128|st\.release\.cta(\.global)?\.[bfsu]128}}
CASE(case14_store_seq_cst_atomic_ref_Wide_4_16_block, a.store(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case15_store_relaxed_atomic_ref_Wide_4_16_device(
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]128}}
CASE(case15_store_relaxed_atomic_ref_Wide_4_16_device, a.store(v, relaxed), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case16_store_release_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bfsu]128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]128}}
CASE(case16_store_release_atomic_ref_Wide_4_16_device, a.store(v, release), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case17_store_seq_cst_atomic_ref_Wide_4_16_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]128|st\.release\.gpu(\.global)?\.[bfsu]128}}
CASE(case17_store_seq_cst_atomic_ref_Wide_4_16_device, a.store(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case18_store_relaxed_atomic_ref_Wide_4_16_system(
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128}}
CASE(case18_store_relaxed_atomic_ref_Wide_4_16_system, a.store(v, relaxed), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case19_store_release_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128}}
CASE(case19_store_release_atomic_ref_Wide_4_16_system, a.store(v, release), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case20_store_seq_cst_atomic_ref_Wide_4_16_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]128|st\.release\.sys(\.global)?\.[bfsu]128}}
CASE(case20_store_seq_cst_atomic_ref_Wide_4_16_system, a.store(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case21_exchange_relaxed_atomic_ref_Wide_4_16_block(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128}}
CASE(case21_exchange_relaxed_atomic_ref_Wide_4_16_block, r = a.exchange(v, relaxed), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case22_exchange_consume_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case22_exchange_consume_atomic_ref_Wide_4_16_block, r = a.exchange(v, consume), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case23_exchange_acquire_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case23_exchange_acquire_atomic_ref_Wide_4_16_block, r = a.exchange(v, acquire), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case24_exchange_release_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128}}
CASE(case24_exchange_release_atomic_ref_Wide_4_16_block, r = a.exchange(v, release), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case25_exchange_acq_rel_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b128|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case25_exchange_acq_rel_atomic_ref_Wide_4_16_block, r = a.exchange(v, acq_rel), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case26_exchange_seq_cst_atomic_ref_Wide_4_16_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case26_exchange_seq_cst_atomic_ref_Wide_4_16_block, r = a.exchange(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case27_exchange_relaxed_atomic_ref_Wide_4_16_device(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128}}
CASE(case27_exchange_relaxed_atomic_ref_Wide_4_16_device, r = a.exchange(v, relaxed), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case28_exchange_consume_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case28_exchange_consume_atomic_ref_Wide_4_16_device, r = a.exchange(v, consume), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case29_exchange_acquire_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case29_exchange_acquire_atomic_ref_Wide_4_16_device, r = a.exchange(v, acquire), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case30_exchange_release_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128}}
CASE(case30_exchange_release_atomic_ref_Wide_4_16_device, r = a.exchange(v, release), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case31_exchange_acq_rel_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b128|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case31_exchange_acq_rel_atomic_ref_Wide_4_16_device, r = a.exchange(v, acq_rel), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case32_exchange_seq_cst_atomic_ref_Wide_4_16_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case32_exchange_seq_cst_atomic_ref_Wide_4_16_device, r = a.exchange(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case33_exchange_relaxed_atomic_ref_Wide_4_16_system(
// CHECK: {{atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128}}
CASE(case33_exchange_relaxed_atomic_ref_Wide_4_16_system, r = a.exchange(v, relaxed), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case34_exchange_consume_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case34_exchange_consume_atomic_ref_Wide_4_16_system, r = a.exchange(v, consume), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case35_exchange_acquire_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case35_exchange_acquire_atomic_ref_Wide_4_16_system, r = a.exchange(v, acquire), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case36_exchange_release_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128}}
CASE(case36_exchange_release_atomic_ref_Wide_4_16_system, r = a.exchange(v, release), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case37_exchange_acq_rel_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b128|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case37_exchange_acq_rel_atomic_ref_Wide_4_16_system, r = a.exchange(v, acq_rel), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case38_exchange_seq_cst_atomic_ref_Wide_4_16_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b128|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case38_exchange_seq_cst_atomic_ref_Wide_4_16_system, r = a.exchange(v, seq_cst), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case39_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_block(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128}}
CASE(case39_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case40_compare_exchange_strong_consume_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_compare_exchange_strong_consume_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case41_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case42_compare_exchange_strong_release_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128}}
CASE(case42_compare_exchange_strong_release_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, release), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case43_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b128|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case43_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case44_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case44_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_block, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic_ref<Wide<4, 16>, block_wide>)

// CHECK-LABEL: .entry case45_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_device(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128}}
CASE(case45_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case46_compare_exchange_strong_consume_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case46_compare_exchange_strong_consume_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case47_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case47_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case48_compare_exchange_strong_release_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128}}
CASE(case48_compare_exchange_strong_release_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, release), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case49_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b128|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case49_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case50_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case50_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_device, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic_ref<Wide<4, 16>, device_wide>)

// CHECK-LABEL: .entry case51_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_system(
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128}}
CASE(case51_compare_exchange_strong_relaxed_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case52_compare_exchange_strong_consume_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_compare_exchange_strong_consume_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case53_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_compare_exchange_strong_acquire_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case54_compare_exchange_strong_release_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128}}
CASE(case54_compare_exchange_strong_release_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, release), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case55_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_system(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b128|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b128|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case55_compare_exchange_strong_acq_rel_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic_ref<Wide<4, 16>, system_wide>)

// CHECK-LABEL: .entry case56_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_system(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b128|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b128.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case56_compare_exchange_strong_seq_cst_atomic_ref_Wide_4_16_system, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic_ref<Wide<4, 16>, system_wide>)
