// [atomics.ref.ops]: 8- and 16-bit atomic_ref, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70, pre-libcudacxx-2.8

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_relaxed_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case0_load_relaxed_atomic_ref_signed_char_block, r = a.load(relaxed), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case1_load_consume_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case1_load_consume_atomic_ref_signed_char_block, r = a.load(consume), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case2_load_acquire_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case2_load_acquire_atomic_ref_signed_char_block, r = a.load(acquire), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case3_load_seq_cst_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case3_load_seq_cst_atomic_ref_signed_char_block, r = a.load(seq_cst), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case4_store_relaxed_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)|st\.relaxed\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case4_store_relaxed_atomic_ref_signed_char_block, a.store(v, relaxed), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case5_store_release_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)|st\.release\.cta(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case5_store_release_atomic_ref_signed_char_block, a.store(v, release), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case6_store_seq_cst_atomic_ref_signed_char_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+\.cta(\.cas|\.global)*\.b(16|32)|st\.relaxed\.cta(\.global)?\.[bsu](8|16)|st\.release\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case6_store_seq_cst_atomic_ref_signed_char_block, a.store(v, seq_cst), cuda::atomic_ref<signed char, block_wide>)

// CHECK-LABEL: .entry case7_load_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case7_load_relaxed_atomic_ref_signed_char_device, r = a.load(relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case8_load_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case8_load_consume_atomic_ref_signed_char_device, r = a.load(consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case9_load_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case9_load_acquire_atomic_ref_signed_char_device, r = a.load(acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case10_load_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case10_load_seq_cst_atomic_ref_signed_char_device, r = a.load(seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case11_store_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.relaxed\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case11_store_relaxed_atomic_ref_signed_char_device, a.store(v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case12_store_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.release\.gpu(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case12_store_release_atomic_ref_signed_char_device, a.store(v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case13_store_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.relaxed\.gpu(\.global)?\.[bsu](8|16)|st\.release\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case13_store_seq_cst_atomic_ref_signed_char_device, a.store(v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case14_load_relaxed_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case14_load_relaxed_atomic_ref_signed_char_system, r = a.load(relaxed), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case15_load_consume_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case15_load_consume_atomic_ref_signed_char_system, r = a.load(consume), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case16_load_acquire_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case16_load_acquire_atomic_ref_signed_char_system, r = a.load(acquire), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case17_load_seq_cst_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case17_load_seq_cst_atomic_ref_signed_char_system, r = a.load(seq_cst), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case18_store_relaxed_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b(16|32)|st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case18_store_relaxed_atomic_ref_signed_char_system, a.store(v, relaxed), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case19_store_release_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b(16|32)|st\.release\.sys(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case19_store_release_atomic_ref_signed_char_system, a.store(v, release), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case20_store_seq_cst_atomic_ref_signed_char_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+\.sys(\.cas|\.global)*\.b(16|32)|st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)|st\.release\.sys(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case20_store_seq_cst_atomic_ref_signed_char_system, a.store(v, seq_cst), cuda::atomic_ref<signed char, system_wide>)

// CHECK-LABEL: .entry case21_load_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case21_load_relaxed_atomic_ref_unsigned_short_block, r = a.load(relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case22_load_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case22_load_consume_atomic_ref_unsigned_short_block, r = a.load(consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case23_load_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case23_load_acquire_atomic_ref_unsigned_short_block, r = a.load(acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case24_load_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.cta(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case24_load_seq_cst_atomic_ref_unsigned_short_block, r = a.load(seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case25_store_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)|st\.relaxed\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case25_store_relaxed_atomic_ref_unsigned_short_block, a.store(v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case26_store_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)|st\.release\.cta(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case26_store_release_atomic_ref_unsigned_short_block, a.store(v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case27_store_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+\.cta(\.cas|\.global)*\.b(16|32)|st\.relaxed\.cta(\.global)?\.[bsu](8|16)|st\.release\.cta(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case27_store_seq_cst_atomic_ref_unsigned_short_block, a.store(v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case28_load_relaxed_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case28_load_relaxed_atomic_ref_unsigned_short_device, r = a.load(relaxed), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case29_load_consume_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case29_load_consume_atomic_ref_unsigned_short_device, r = a.load(consume), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case30_load_acquire_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case30_load_acquire_atomic_ref_unsigned_short_device, r = a.load(acquire), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case31_load_seq_cst_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bsu](8|16|32)|ld\.relaxed\.gpu(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case31_load_seq_cst_atomic_ref_unsigned_short_device, r = a.load(seq_cst), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case32_store_relaxed_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.relaxed\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case32_store_relaxed_atomic_ref_unsigned_short_device, a.store(v, relaxed), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case33_store_release_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.release\.gpu(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case33_store_release_atomic_ref_unsigned_short_device, a.store(v, release), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case34_store_seq_cst_atomic_ref_unsigned_short_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+(\.gpu)?(\.cas|\.global)*\.b(16|32)|st\.relaxed\.gpu(\.global)?\.[bsu](8|16)|st\.release\.gpu(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case34_store_seq_cst_atomic_ref_unsigned_short_device, a.store(v, seq_cst), cuda::atomic_ref<unsigned short, device_wide>)

// CHECK-LABEL: .entry case35_load_relaxed_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case35_load_relaxed_atomic_ref_unsigned_short_system, r = a.load(relaxed), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case36_load_consume_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case36_load_consume_atomic_ref_unsigned_short_system, r = a.load(consume), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case37_load_acquire_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case37_load_acquire_atomic_ref_unsigned_short_system, r = a.load(acquire), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case38_load_seq_cst_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bsu](8|16|32)|ld\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16|32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case38_load_seq_cst_atomic_ref_unsigned_short_system, r = a.load(seq_cst), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case39_store_relaxed_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b(16|32)|st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case39_store_relaxed_atomic_ref_unsigned_short_system, a.store(v, relaxed), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case40_store_release_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b(16|32)|st\.release\.sys(\.global)?\.[bsu](8|16)|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case40_store_release_atomic_ref_unsigned_short_system, a.store(v, release), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case41_store_seq_cst_atomic_ref_unsigned_short_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.[a-z_]+\.sys(\.cas|\.global)*\.b(16|32)|st\.(relaxed\.sys|volatile)(\.global)?\.[bsu](8|16)|st\.release\.sys(\.global)?\.[bsu](8|16)}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case41_store_seq_cst_atomic_ref_unsigned_short_system, a.store(v, seq_cst), cuda::atomic_ref<unsigned short, system_wide>)

// CHECK-LABEL: .entry case42_exchange_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case42_exchange_relaxed_atomic_ref_signed_char_device, r = a.exchange(v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case43_exchange_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case43_exchange_consume_atomic_ref_signed_char_device, r = a.exchange(v, consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case44_exchange_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case44_exchange_acquire_atomic_ref_signed_char_device, r = a.exchange(v, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case45_exchange_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case45_exchange_release_atomic_ref_signed_char_device, r = a.exchange(v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case46_exchange_acq_rel_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case46_exchange_acq_rel_atomic_ref_signed_char_device, r = a.exchange(v, acq_rel), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case47_exchange_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case47_exchange_seq_cst_atomic_ref_signed_char_device, r = a.exchange(v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case48_compare_exchange_strong_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case48_compare_exchange_strong_relaxed_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case49_compare_exchange_strong_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case49_compare_exchange_strong_consume_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case50_compare_exchange_strong_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case50_compare_exchange_strong_acquire_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case51_compare_exchange_strong_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case51_compare_exchange_strong_release_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case52_compare_exchange_strong_acq_rel_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case52_compare_exchange_strong_acq_rel_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, acq_rel), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case53_compare_exchange_strong_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case53_compare_exchange_strong_seq_cst_atomic_ref_signed_char_device, ok = a.compare_exchange_strong(e, v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case54_fetch_add_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case54_fetch_add_relaxed_atomic_ref_signed_char_device, r = a.fetch_add(v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case55_fetch_add_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case55_fetch_add_consume_atomic_ref_signed_char_device, r = a.fetch_add(v, consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case56_fetch_add_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case56_fetch_add_acquire_atomic_ref_signed_char_device, r = a.fetch_add(v, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case57_fetch_add_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case57_fetch_add_release_atomic_ref_signed_char_device, r = a.fetch_add(v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case58_fetch_add_acq_rel_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case58_fetch_add_acq_rel_atomic_ref_signed_char_device, r = a.fetch_add(v, acq_rel), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case59_fetch_add_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case59_fetch_add_seq_cst_atomic_ref_signed_char_device, r = a.fetch_add(v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case60_fetch_min_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case60_fetch_min_relaxed_atomic_ref_signed_char_device, r = a.fetch_min(v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case61_fetch_min_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case61_fetch_min_consume_atomic_ref_signed_char_device, r = a.fetch_min(v, consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case62_fetch_min_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case62_fetch_min_acquire_atomic_ref_signed_char_device, r = a.fetch_min(v, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case63_fetch_min_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case63_fetch_min_release_atomic_ref_signed_char_device, r = a.fetch_min(v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case64_fetch_min_acq_rel_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case64_fetch_min_acq_rel_atomic_ref_signed_char_device, r = a.fetch_min(v, acq_rel), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case65_fetch_min_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case65_fetch_min_seq_cst_atomic_ref_signed_char_device, r = a.fetch_min(v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case66_fetch_max_relaxed_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case66_fetch_max_relaxed_atomic_ref_signed_char_device, r = a.fetch_max(v, relaxed), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case67_fetch_max_consume_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case67_fetch_max_consume_atomic_ref_signed_char_device, r = a.fetch_max(v, consume), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case68_fetch_max_acquire_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case68_fetch_max_acquire_atomic_ref_signed_char_device, r = a.fetch_max(v, acquire), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case69_fetch_max_release_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case69_fetch_max_release_atomic_ref_signed_char_device, r = a.fetch_max(v, release), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case70_fetch_max_acq_rel_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case70_fetch_max_acq_rel_atomic_ref_signed_char_device, r = a.fetch_max(v, acq_rel), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case71_fetch_max_seq_cst_atomic_ref_signed_char_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case71_fetch_max_seq_cst_atomic_ref_signed_char_device, r = a.fetch_max(v, seq_cst), cuda::atomic_ref<signed char, device_wide>)

// CHECK-LABEL: .entry case72_compare_exchange_weak_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case72_compare_exchange_weak_relaxed_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case73_compare_exchange_weak_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case73_compare_exchange_weak_consume_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case74_compare_exchange_weak_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case74_compare_exchange_weak_acquire_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case75_compare_exchange_weak_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case75_compare_exchange_weak_release_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case76_compare_exchange_weak_acq_rel_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case76_compare_exchange_weak_acq_rel_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, acq_rel), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case77_compare_exchange_weak_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case77_compare_exchange_weak_seq_cst_atomic_ref_unsigned_short_block, ok = a.compare_exchange_weak(e, v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case78_fetch_sub_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case78_fetch_sub_relaxed_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case79_fetch_sub_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case79_fetch_sub_consume_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case80_fetch_sub_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case80_fetch_sub_acquire_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case81_fetch_sub_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case81_fetch_sub_release_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case82_fetch_sub_acq_rel_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case82_fetch_sub_acq_rel_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, acq_rel), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case83_fetch_sub_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case83_fetch_sub_seq_cst_atomic_ref_unsigned_short_block, r = a.fetch_sub(v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case84_fetch_and_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case84_fetch_and_relaxed_atomic_ref_unsigned_short_block, r = a.fetch_and(v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case85_fetch_and_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case85_fetch_and_consume_atomic_ref_unsigned_short_block, r = a.fetch_and(v, consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case86_fetch_and_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case86_fetch_and_acquire_atomic_ref_unsigned_short_block, r = a.fetch_and(v, acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case87_fetch_and_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case87_fetch_and_release_atomic_ref_unsigned_short_block, r = a.fetch_and(v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case88_fetch_and_acq_rel_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case88_fetch_and_acq_rel_atomic_ref_unsigned_short_block, r = a.fetch_and(v, acq_rel), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case89_fetch_and_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case89_fetch_and_seq_cst_atomic_ref_unsigned_short_block, r = a.fetch_and(v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case90_fetch_or_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case90_fetch_or_relaxed_atomic_ref_unsigned_short_block, r = a.fetch_or(v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case91_fetch_or_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case91_fetch_or_consume_atomic_ref_unsigned_short_block, r = a.fetch_or(v, consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case92_fetch_or_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case92_fetch_or_acquire_atomic_ref_unsigned_short_block, r = a.fetch_or(v, acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case93_fetch_or_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case93_fetch_or_release_atomic_ref_unsigned_short_block, r = a.fetch_or(v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case94_fetch_or_acq_rel_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case94_fetch_or_acq_rel_atomic_ref_unsigned_short_block, r = a.fetch_or(v, acq_rel), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case95_fetch_or_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case95_fetch_or_seq_cst_atomic_ref_unsigned_short_block, r = a.fetch_or(v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case96_fetch_xor_relaxed_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case96_fetch_xor_relaxed_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, relaxed), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case97_fetch_xor_consume_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case97_fetch_xor_consume_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, consume), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case98_fetch_xor_acquire_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case98_fetch_xor_acquire_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, acquire), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case99_fetch_xor_release_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case99_fetch_xor_release_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, release), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case100_fetch_xor_acq_rel_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b(16|32)|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b(16|32)|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32)).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case100_fetch_xor_acq_rel_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, acq_rel), cuda::atomic_ref<unsigned short, block_wide>)

// CHECK-LABEL: .entry case101_fetch_xor_seq_cst_atomic_ref_unsigned_short_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b(16|32)|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b(16|32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case101_fetch_xor_seq_cst_atomic_ref_unsigned_short_block, r = a.fetch_xor(v, seq_cst), cuda::atomic_ref<unsigned short, block_wide>)
