// [atomics.types.operations], [atomics.ref.ops]: default orders, operators and overloads, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case0_load_atomic_int, r = a.load(), cuda::atomic<int>)

// CHECK-LABEL: .entry case1_load_acquire_atomic_int(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case1_load_acquire_atomic_int, r = a.load(acquire), cuda::atomic<int>)

// CHECK-LABEL: .entry case2_store_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case2_store_atomic_int, a.store(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case3_store_release_atomic_int(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case3_store_release_atomic_int, a.store(v, release), cuda::atomic<int>)

// CHECK-LABEL: .entry case4_exchange_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case4_exchange_atomic_int, r = a.exchange(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case5_exchange_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case5_exchange_acq_rel_atomic_int, r = a.exchange(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case6_compare_exchange_weak_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case6_compare_exchange_weak_atomic_int, ok = a.compare_exchange_weak(e, v), cuda::atomic<int>)

// CHECK-LABEL: .entry case7_compare_exchange_weak_release_acquire_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case7_compare_exchange_weak_release_acquire_atomic_int, ok = a.compare_exchange_weak(e, v, release, acquire), cuda::atomic<int>)

// CHECK-LABEL: .entry case8_compare_exchange_strong_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case8_compare_exchange_strong_atomic_int, ok = a.compare_exchange_strong(e, v), cuda::atomic<int>)

// CHECK-LABEL: .entry case9_compare_exchange_strong_release_acquire_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case9_compare_exchange_strong_release_acquire_atomic_int, ok = a.compare_exchange_strong(e, v, release, acquire), cuda::atomic<int>)

// CHECK-LABEL: .entry case10_fetch_add_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case10_fetch_add_atomic_int, r = a.fetch_add(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case11_fetch_add_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case11_fetch_add_acq_rel_atomic_int, r = a.fetch_add(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case12_fetch_sub_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case12_fetch_sub_atomic_int, r = a.fetch_sub(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case13_fetch_sub_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_fetch_sub_acq_rel_atomic_int, r = a.fetch_sub(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case14_fetch_and_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_fetch_and_atomic_int, r = a.fetch_and(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case15_fetch_and_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case15_fetch_and_acq_rel_atomic_int, r = a.fetch_and(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case16_fetch_or_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_fetch_or_atomic_int, r = a.fetch_or(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case17_fetch_or_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_fetch_or_acq_rel_atomic_int, r = a.fetch_or(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case18_fetch_xor_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case18_fetch_xor_atomic_int, r = a.fetch_xor(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case19_fetch_xor_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case19_fetch_xor_acq_rel_atomic_int, r = a.fetch_xor(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case20_fetch_min_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.sys(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case20_fetch_min_atomic_int, r = a.fetch_min(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case21_fetch_min_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.sys(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.sys(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release\.sys(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.sys(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case21_fetch_min_acq_rel_atomic_int, r = a.fetch_min(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case22_fetch_max_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.sys(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case22_fetch_max_atomic_int, r = a.fetch_max(v), cuda::atomic<int>)

// CHECK-LABEL: .entry case23_fetch_max_acq_rel_atomic_int(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.sys(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.sys(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release\.sys(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.sys(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case23_fetch_max_acq_rel_atomic_int, r = a.fetch_max(v, acq_rel), cuda::atomic<int>)

// CHECK-LABEL: .entry case24_load_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case24_load_volatile_atomic_int_block, r = a.load(), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case25_load_acquire_volatile_atomic_int_block(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case25_load_acquire_volatile_atomic_int_block, r = a.load(acquire), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case26_store_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{st\.relaxed\.cta(\.global)?\.[bfsu]32|st\.release\.cta(\.global)?\.[bfsu]32}}
CASE(case26_store_volatile_atomic_int_block, a.store(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case27_store_release_volatile_atomic_int_block(
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bfsu]32}}
CASE(case27_store_release_volatile_atomic_int_block, a.store(v, release), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case28_exchange_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case28_exchange_volatile_atomic_int_block, r = a.exchange(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case29_exchange_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case29_exchange_acq_rel_volatile_atomic_int_block, r = a.exchange(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case30_compare_exchange_weak_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case30_compare_exchange_weak_volatile_atomic_int_block, ok = a.compare_exchange_weak(e, v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case31_compare_exchange_weak_release_acquire_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case31_compare_exchange_weak_release_acquire_volatile_atomic_int_block, ok = a.compare_exchange_weak(e, v, release, acquire), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case32_compare_exchange_strong_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case32_compare_exchange_strong_volatile_atomic_int_block, ok = a.compare_exchange_strong(e, v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case33_compare_exchange_strong_release_acquire_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case33_compare_exchange_strong_release_acquire_volatile_atomic_int_block, ok = a.compare_exchange_strong(e, v, release, acquire), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case34_fetch_add_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case34_fetch_add_volatile_atomic_int_block, r = a.fetch_add(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case35_fetch_add_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case35_fetch_add_acq_rel_volatile_atomic_int_block, r = a.fetch_add(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case36_fetch_sub_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case36_fetch_sub_volatile_atomic_int_block, r = a.fetch_sub(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case37_fetch_sub_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case37_fetch_sub_acq_rel_volatile_atomic_int_block, r = a.fetch_sub(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case38_fetch_and_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.cta(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case38_fetch_and_volatile_atomic_int_block, r = a.fetch_and(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case39_fetch_and_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.cta(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.cta(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.cta(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.cta(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case39_fetch_and_acq_rel_volatile_atomic_int_block, r = a.fetch_and(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case40_fetch_or_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.cta(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case40_fetch_or_volatile_atomic_int_block, r = a.fetch_or(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case41_fetch_or_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.cta(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.cta(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.cta(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.cta(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case41_fetch_or_acq_rel_volatile_atomic_int_block, r = a.fetch_or(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case42_fetch_xor_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.cta(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case42_fetch_xor_volatile_atomic_int_block, r = a.fetch_xor(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case43_fetch_xor_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.cta(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.cta(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.cta(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.cta(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case43_fetch_xor_acq_rel_volatile_atomic_int_block, r = a.fetch_xor(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case44_fetch_min_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)\.cta(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case44_fetch_min_volatile_atomic_int_block, r = a.fetch_min(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case45_fetch_min_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel\.cta(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire\.cta(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release\.cta(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?\.cta(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case45_fetch_min_acq_rel_volatile_atomic_int_block, r = a.fetch_min(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case46_fetch_max_volatile_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)\.cta(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case46_fetch_max_volatile_atomic_int_block, r = a.fetch_max(v), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case47_fetch_max_acq_rel_volatile_atomic_int_block(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel\.cta(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire\.cta(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release\.cta(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?\.cta(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case47_fetch_max_acq_rel_volatile_atomic_int_block, r = a.fetch_max(v, acq_rel), volatile cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case48_load_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case48_load_atomic_ref_int_device, r = a.load(), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case49_load_acquire_atomic_ref_int_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case49_load_acquire_atomic_ref_int_device, r = a.load(acquire), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case50_store_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]32|st\.release\.gpu(\.global)?\.[bfsu]32}}
CASE(case50_store_atomic_ref_int_device, a.store(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case51_store_release_atomic_ref_int_device(
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]32}}
CASE(case51_store_release_atomic_ref_int_device, a.store(v, release), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case52_exchange_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case52_exchange_atomic_ref_int_device, r = a.exchange(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case53_exchange_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case53_exchange_acq_rel_atomic_ref_int_device, r = a.exchange(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case54_compare_exchange_weak_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case54_compare_exchange_weak_atomic_ref_int_device, ok = a.compare_exchange_weak(e, v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case55_compare_exchange_weak_release_acquire_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case55_compare_exchange_weak_release_acquire_atomic_ref_int_device, ok = a.compare_exchange_weak(e, v, release, acquire), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case56_compare_exchange_strong_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case56_compare_exchange_strong_atomic_ref_int_device, ok = a.compare_exchange_strong(e, v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case57_compare_exchange_strong_release_acquire_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case57_compare_exchange_strong_release_acquire_atomic_ref_int_device, ok = a.compare_exchange_strong(e, v, release, acquire), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case58_fetch_add_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case58_fetch_add_atomic_ref_int_device, r = a.fetch_add(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case59_fetch_add_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case59_fetch_add_acq_rel_atomic_ref_int_device, r = a.fetch_add(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case60_fetch_sub_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case60_fetch_sub_atomic_ref_int_device, r = a.fetch_sub(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case61_fetch_sub_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case61_fetch_sub_acq_rel_atomic_ref_int_device, r = a.fetch_sub(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case62_fetch_and_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)(\.gpu)?(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case62_fetch_and_atomic_ref_int_device, r = a.fetch_and(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case63_fetch_and_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case63_fetch_and_acq_rel_atomic_ref_int_device, r = a.fetch_and(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case64_fetch_or_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)(\.gpu)?(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case64_fetch_or_atomic_ref_int_device, r = a.fetch_or(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case65_fetch_or_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case65_fetch_or_acq_rel_atomic_ref_int_device, r = a.fetch_or(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case66_fetch_xor_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)(\.gpu)?(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case66_fetch_xor_atomic_ref_int_device, r = a.fetch_xor(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case67_fetch_xor_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case67_fetch_xor_acq_rel_atomic_ref_int_device, r = a.fetch_xor(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case68_fetch_min_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case68_fetch_min_atomic_ref_int_device, r = a.fetch_min(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case69_fetch_min_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case69_fetch_min_acq_rel_atomic_ref_int_device, r = a.fetch_min(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case70_fetch_max_atomic_ref_int_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case70_fetch_max_atomic_ref_int_device, r = a.fetch_max(v), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case71_fetch_max_acq_rel_atomic_ref_int_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case71_fetch_max_acq_rel_atomic_ref_int_device, r = a.fetch_max(v, acq_rel), cuda::atomic_ref<int, device_wide>)

// CHECK-LABEL: .entry case72_load_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case72_load_atomic_signed_char_device, r = a.load(), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case73_load_acquire_atomic_signed_char_device(
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case73_load_acquire_atomic_signed_char_device, r = a.load(acquire), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case74_store_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{st\.relaxed\.gpu(\.global)?\.[bfsu]32|st\.release\.gpu(\.global)?\.[bfsu]32}}
CASE(case74_store_atomic_signed_char_device, a.store(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case75_store_release_atomic_signed_char_device(
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bfsu]32}}
CASE(case75_store_release_atomic_signed_char_device, a.store(v, release), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case76_exchange_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)(\.gpu)?(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case76_exchange_atomic_signed_char_device, r = a.exchange(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case77_exchange_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire(\.gpu)?(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release(\.gpu)?(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?(\.gpu)?(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case77_exchange_acq_rel_atomic_signed_char_device, r = a.exchange(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case78_compare_exchange_weak_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case78_compare_exchange_weak_atomic_signed_char_device, ok = a.compare_exchange_weak(e, v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case79_compare_exchange_weak_release_acquire_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case79_compare_exchange_weak_release_acquire_atomic_signed_char_device, ok = a.compare_exchange_weak(e, v, release, acquire), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case80_compare_exchange_strong_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case80_compare_exchange_strong_atomic_signed_char_device, ok = a.compare_exchange_strong(e, v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case81_compare_exchange_strong_release_acquire_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case81_compare_exchange_strong_release_acquire_atomic_signed_char_device, ok = a.compare_exchange_strong(e, v, release, acquire), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case82_fetch_add_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case82_fetch_add_atomic_signed_char_device, r = a.fetch_add(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case83_fetch_add_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case83_fetch_add_acq_rel_atomic_signed_char_device, r = a.fetch_add(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case84_fetch_sub_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)(\.gpu)?(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case84_fetch_sub_atomic_signed_char_device, r = a.fetch_sub(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case85_fetch_sub_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire(\.gpu)?(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release(\.gpu)?(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?(\.gpu)?(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case85_fetch_sub_acq_rel_atomic_signed_char_device, r = a.fetch_sub(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case86_fetch_and_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)(\.gpu)?(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case86_fetch_and_atomic_signed_char_device, r = a.fetch_and(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case87_fetch_and_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire(\.gpu)?(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release(\.gpu)?(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?(\.gpu)?(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case87_fetch_and_acq_rel_atomic_signed_char_device, r = a.fetch_and(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case88_fetch_or_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)(\.gpu)?(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case88_fetch_or_atomic_signed_char_device, r = a.fetch_or(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case89_fetch_or_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire(\.gpu)?(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release(\.gpu)?(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?(\.gpu)?(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case89_fetch_or_acq_rel_atomic_signed_char_device, r = a.fetch_or(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case90_fetch_xor_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)(\.gpu)?(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case90_fetch_xor_atomic_signed_char_device, r = a.fetch_xor(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case91_fetch_xor_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire(\.gpu)?(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release(\.gpu)?(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?(\.gpu)?(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case91_fetch_xor_acq_rel_atomic_signed_char_device, r = a.fetch_xor(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case92_fetch_min_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.min|\.global)*\.acq(uire|_rel)(\.gpu)?(\.min|\.global)*\.s32|atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case92_fetch_min_atomic_signed_char_device, r = a.fetch_min(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case93_fetch_min_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.min|\.global)*\.acq_rel(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*\.acquire(\.gpu)?(\.min|\.global)*\.s32|(atom(\.min|\.global)*\.release(\.gpu)?(\.min|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.min|\.global)*(\.relaxed)?(\.gpu)?(\.min|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case93_fetch_min_acq_rel_atomic_signed_char_device, r = a.fetch_min(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case94_fetch_max_atomic_signed_char_device(
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.max|\.global)*\.acq(uire|_rel)(\.gpu)?(\.max|\.global)*\.s32|atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case94_fetch_max_atomic_signed_char_device, r = a.fetch_max(v), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case95_fetch_max_acq_rel_atomic_signed_char_device(
// CHECK: {{(?s)atom(\.max|\.global)*\.acq_rel(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*\.acquire(\.gpu)?(\.max|\.global)*\.s32|(atom(\.max|\.global)*\.release(\.gpu)?(\.max|\.global)*\.s32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.max|\.global)*(\.relaxed)?(\.gpu)?(\.max|\.global)*\.s32).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
CASE(case95_fetch_max_acq_rel_atomic_signed_char_device, r = a.fetch_max(v, acq_rel), cuda::atomic<signed char, device_wide>)

// CHECK-LABEL: .entry case96_load_std_atomic_ref_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case96_load_std_atomic_ref_int, r = a.load(), cuda::std::atomic_ref<int>)

// CHECK-LABEL: .entry case97_load_acquire_std_atomic_ref_int(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case97_load_acquire_std_atomic_ref_int, r = a.load(acquire), cuda::std::atomic_ref<int>)

// CHECK-LABEL: .entry case98_fetch_add_std_atomic_ref_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case98_fetch_add_std_atomic_ref_int, r = a.fetch_add(v), cuda::std::atomic_ref<int>)

// CHECK-LABEL: .entry case99_fetch_add_acq_rel_std_atomic_ref_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case99_fetch_add_acq_rel_std_atomic_ref_int, r = a.fetch_add(v, acq_rel), cuda::std::atomic_ref<int>)

// CHECK-LABEL: .entry case100_load_atomic_int_thread(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case100_load_atomic_int_thread, r = a.load(), cuda::atomic<int, thread_wide>)

// CHECK-LABEL: .entry case101_load_acquire_atomic_int_thread(
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case101_load_acquire_atomic_int_thread, r = a.load(acquire), cuda::atomic<int, thread_wide>)

// CHECK-LABEL: .entry case102_fetch_add_atomic_int_thread(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.cta(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case102_fetch_add_atomic_int_thread, r = a.fetch_add(v), cuda::atomic<int, thread_wide>)

// CHECK-LABEL: .entry case103_fetch_add_acq_rel_atomic_int_thread(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.cta(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.cta(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.cta(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case103_fetch_add_acq_rel_atomic_int_thread, r = a.fetch_add(v, acq_rel), cuda::atomic<int, thread_wide>)

// CHECK-LABEL: .entry case104_fetch_add_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case104_fetch_add_2_std_atomic_int, r = a.fetch_add(2), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case105_fetch_add_2_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case105_fetch_add_2_acq_rel_std_atomic_int, r = a.fetch_add(2, acq_rel), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case106_fetch_sub_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case106_fetch_sub_2_std_atomic_int, r = a.fetch_sub(2), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case107_fetch_sub_2_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case107_fetch_sub_2_acq_rel_std_atomic_int, r = a.fetch_sub(2, acq_rel), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case108_exchange_atomic_float_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case108_exchange_atomic_float_block, r = a.exchange(v), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case109_exchange_acq_rel_atomic_float_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case109_exchange_acq_rel_atomic_float_block, r = a.exchange(v, acq_rel), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case110_exchange_atomic_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case110_exchange_atomic_int_block, r = a.exchange(v), cuda::atomic<int*, block_wide>)

// CHECK-LABEL: .entry case111_exchange_acq_rel_atomic_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b64|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case111_exchange_acq_rel_atomic_int_block, r = a.exchange(v, acq_rel), cuda::atomic<int*, block_wide>)

// CHECK-LABEL: .entry case112_exchange_atomic_Bytes_4_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case112_exchange_atomic_Bytes_4_block, r = a.exchange(v), cuda::atomic<Bytes<4>, block_wide>)

// CHECK-LABEL: .entry case113_exchange_acq_rel_atomic_Bytes_4_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case113_exchange_acq_rel_atomic_Bytes_4_block, r = a.exchange(v, acq_rel), cuda::atomic<Bytes<4>, block_wide>)

// CHECK-LABEL: .entry case114_exchange_atomic_ref_float_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case114_exchange_atomic_ref_float_block, r = a.exchange(v), cuda::atomic_ref<float, block_wide>)

// CHECK-LABEL: .entry case115_exchange_acq_rel_atomic_ref_float_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case115_exchange_acq_rel_atomic_ref_float_block, r = a.exchange(v, acq_rel), cuda::atomic_ref<float, block_wide>)

// CHECK-LABEL: .entry case116_exchange_atomic_ref_int_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b64|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case116_exchange_atomic_ref_int_block, r = a.exchange(v), cuda::atomic_ref<int*, block_wide>)

// CHECK-LABEL: .entry case117_exchange_acq_rel_atomic_ref_int_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b64|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b64|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case117_exchange_acq_rel_atomic_ref_int_block, r = a.exchange(v, acq_rel), cuda::atomic_ref<int*, block_wide>)

// CHECK-LABEL: .entry case118_exchange_atomic_ref_Bytes_4_block(
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.cta(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case118_exchange_atomic_ref_Bytes_4_block, r = a.exchange(v), cuda::atomic_ref<Bytes<4>, block_wide>)

// CHECK-LABEL: .entry case119_exchange_acq_rel_atomic_ref_Bytes_4_block(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.cta(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.cta(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.cta(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
CASE(case119_exchange_acq_rel_atomic_ref_Bytes_4_block, r = a.exchange(v, acq_rel), cuda::atomic_ref<Bytes<4>, block_wide>)

// CHECK-LABEL: .entry case120_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case120_std_atomic_int, r = a, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case121_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]64|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case121_std_atomic_int, r = a, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case122_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case122_std_atomic_int, a = v, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case123_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]64|st\.release\.sys(\.global)?\.[bfsu]64}}
CASE(case123_std_atomic_int, a = v, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case124_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case124_std_atomic_int, r = ++a, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case125_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case125_std_atomic_int, r = ++a, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case126_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case126_std_atomic_int, r = a++, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case127_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case127_std_atomic_int, r = a++, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case128_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case128_std_atomic_int, r = --a, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case129_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case129_std_atomic_int, r = --a, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case130_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case130_std_atomic_int, r = a--, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case131_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case131_std_atomic_int, r = a--, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case132_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case132_2_std_atomic_int, r = a += 2, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case133_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case133_2_std_atomic_int, r = a += 2, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case134_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case134_2_std_atomic_int, r = a -= 2, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case135_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case135_2_std_atomic_int, r = a -= 2, cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case136_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case136_std_atomic_int, r = a &= v, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case137_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case137_std_atomic_int, r = a |= v, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case138_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case138_std_atomic_int, r = a ^= v, cuda::std::atomic<int>)

// CHECK-LABEL: .entry case139_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case139_volatile_std_atomic_int, a = v, volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case140_std_atomic_ref_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case140_std_atomic_ref_int, a = v, cuda::std::atomic_ref<int>)

// CHECK-LABEL: .entry case141_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case141_atomic_int, a = v, cuda::atomic<int>)

// CHECK-LABEL: .entry case142_volatile_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case142_volatile_atomic_int, a = v, volatile cuda::atomic<int>)

// CHECK-LABEL: .entry case143_atomic_ref_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case143_atomic_ref_int, a = v, cuda::atomic_ref<int>)
