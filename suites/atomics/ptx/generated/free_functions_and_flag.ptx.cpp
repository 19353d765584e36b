// [atomics.nonmembers], [atomics.flag]: free functions and atomic_flag, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_std_atomic_load_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case0_std_atomic_load_std_atomic_int, r = cuda::std::atomic_load(&a), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case1_std_atomic_load_explicit_acquire_std_atomic_int(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case1_std_atomic_load_explicit_acquire_std_atomic_int, r = cuda::std::atomic_load_explicit(&a, acquire), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case2_std_atomic_store_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case2_std_atomic_store_std_atomic_int, cuda::std::atomic_store(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case3_std_atomic_store_explicit_release_std_atomic_int(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case3_std_atomic_store_explicit_release_std_atomic_int, cuda::std::atomic_store_explicit(&a, v, release), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case4_std_atomic_exchange_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case4_std_atomic_exchange_std_atomic_int, r = cuda::std::atomic_exchange(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case5_std_atomic_exchange_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case5_std_atomic_exchange_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_exchange_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case6_std_atomic_compare_exchange_weak_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case6_std_atomic_compare_exchange_weak_std_atomic_int, ok = cuda::std::atomic_compare_exchange_weak(&a, &e, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case7_std_atomic_compare_exchange_weak_explicit_release_acquire_std_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case7_std_atomic_compare_exchange_weak_explicit_release_acquire_std_atomic_int, ok = cuda::std::atomic_compare_exchange_weak_explicit(&a, &e, v, release, acquire), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case8_std_atomic_compare_exchange_strong_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case8_std_atomic_compare_exchange_strong_std_atomic_int, ok = cuda::std::atomic_compare_exchange_strong(&a, &e, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case9_std_atomic_compare_exchange_strong_explicit_release_acquire_std_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case9_std_atomic_compare_exchange_strong_explicit_release_acquire_std_atomic_int, ok = cuda::std::atomic_compare_exchange_strong_explicit(&a, &e, v, release, acquire), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case10_std_atomic_fetch_add_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case10_std_atomic_fetch_add_std_atomic_int, r = cuda::std::atomic_fetch_add(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case11_std_atomic_fetch_add_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case11_std_atomic_fetch_add_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_add_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case12_std_atomic_fetch_sub_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case12_std_atomic_fetch_sub_std_atomic_int, r = cuda::std::atomic_fetch_sub(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case13_std_atomic_fetch_sub_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case13_std_atomic_fetch_sub_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_sub_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case14_std_atomic_fetch_and_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case14_std_atomic_fetch_and_std_atomic_int, r = cuda::std::atomic_fetch_and(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case15_std_atomic_fetch_and_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case15_std_atomic_fetch_and_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_and_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case16_std_atomic_fetch_or_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case16_std_atomic_fetch_or_std_atomic_int, r = cuda::std::atomic_fetch_or(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case17_std_atomic_fetch_or_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case17_std_atomic_fetch_or_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_or_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case18_std_atomic_fetch_xor_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case18_std_atomic_fetch_xor_std_atomic_int, r = cuda::std::atomic_fetch_xor(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case19_std_atomic_fetch_xor_explicit_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case19_std_atomic_fetch_xor_explicit_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_xor_explicit(&a, v, acq_rel), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case20_std_atomic_fetch_add_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case20_std_atomic_fetch_add_2_std_atomic_int, r = cuda::std::atomic_fetch_add(&a, 2), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case21_std_atomic_fetch_add_explicit_2_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case21_std_atomic_fetch_add_explicit_2_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_add_explicit(&a, 2, acq_rel), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case22_std_atomic_fetch_sub_2_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case22_std_atomic_fetch_sub_2_std_atomic_int, r = cuda::std::atomic_fetch_sub(&a, 2), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case23_std_atomic_fetch_sub_explicit_2_acq_rel_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case23_std_atomic_fetch_sub_explicit_2_acq_rel_std_atomic_int, r = cuda::std::atomic_fetch_sub_explicit(&a, 2, acq_rel), cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case24_test_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case24_test_std_atomic_flag, ok = a.test(), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case25_std_atomic_flag_test_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case25_std_atomic_flag_test_std_atomic_flag, ok = cuda::std::atomic_flag_test(&a), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case26_test_acquire_std_atomic_flag(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case26_test_acquire_std_atomic_flag, ok = a.test(acquire), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case27_std_atomic_flag_test_explicit_acquire_std_atomic_flag(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case27_std_atomic_flag_test_explicit_acquire_std_atomic_flag, ok = cuda::std::atomic_flag_test_explicit(&a, acquire), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case28_test_and_set_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case28_test_and_set_std_atomic_flag, ok = a.test_and_set(), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case29_std_atomic_flag_test_and_set_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case29_std_atomic_flag_test_and_set_std_atomic_flag, ok = cuda::std::atomic_flag_test_and_set(&a), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case30_test_and_set_acq_rel_std_atomic_flag(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case30_test_and_set_acq_rel_std_atomic_flag, ok = a.test_and_set(acq_rel), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case31_std_atomic_flag_test_and_set_explicit_acq_rel_std_atomic_flag(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case31_std_atomic_flag_test_and_set_explicit_acq_rel_std_atomic_flag, ok = cuda::std::atomic_flag_test_and_set_explicit(&a, acq_rel), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case32_clear_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case32_clear_std_atomic_flag, a.clear(), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case33_std_atomic_flag_clear_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case33_std_atomic_flag_clear_std_atomic_flag, cuda::std::atomic_flag_clear(&a), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case34_clear_release_std_atomic_flag(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case34_clear_release_std_atomic_flag, a.clear(release), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case35_std_atomic_flag_clear_explicit_release_std_atomic_flag(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case35_std_atomic_flag_clear_explicit_release_std_atomic_flag, cuda::std::atomic_flag_clear_explicit(&a, release), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case36_std_atomic_load_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case36_std_atomic_load_volatile_std_atomic_int, r = cuda::std::atomic_load(&a), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case37_std_atomic_load_explicit_acquire_volatile_std_atomic_int(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case37_std_atomic_load_explicit_acquire_volatile_std_atomic_int, r = cuda::std::atomic_load_explicit(&a, acquire), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case38_std_atomic_store_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case38_std_atomic_store_volatile_std_atomic_int, cuda::std::atomic_store(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case39_std_atomic_store_explicit_release_volatile_std_atomic_int(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case39_std_atomic_store_explicit_release_volatile_std_atomic_int, cuda::std::atomic_store_explicit(&a, v, release), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case40_std_atomic_exchange_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case40_std_atomic_exchange_volatile_std_atomic_int, r = cuda::std::atomic_exchange(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case41_std_atomic_exchange_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case41_std_atomic_exchange_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_exchange_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case42_std_atomic_compare_exchange_weak_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case42_std_atomic_compare_exchange_weak_volatile_std_atomic_int, ok = cuda::std::atomic_compare_exchange_weak(&a, &e, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case43_std_atomic_compare_exchange_weak_explicit_release_acquire_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case43_std_atomic_compare_exchange_weak_explicit_release_acquire_volatile_std_atomic_int, ok = cuda::std::atomic_compare_exchange_weak_explicit(&a, &e, v, release, acquire), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case44_std_atomic_compare_exchange_strong_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.sys(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case44_std_atomic_compare_exchange_strong_volatile_std_atomic_int, ok = cuda::std::atomic_compare_exchange_strong(&a, &e, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case45_std_atomic_compare_exchange_strong_explicit_release_acquire_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.sys(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.sys(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.sys(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case45_std_atomic_compare_exchange_strong_explicit_release_acquire_volatile_std_atomic_int, ok = cuda::std::atomic_compare_exchange_strong_explicit(&a, &e, v, release, acquire), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case46_std_atomic_fetch_add_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case46_std_atomic_fetch_add_volatile_std_atomic_int, r = cuda::std::atomic_fetch_add(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case47_std_atomic_fetch_add_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case47_std_atomic_fetch_add_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_add_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case48_std_atomic_fetch_sub_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]32|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case48_std_atomic_fetch_sub_volatile_std_atomic_int, r = cuda::std::atomic_fetch_sub(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case49_std_atomic_fetch_sub_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]32|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case49_std_atomic_fetch_sub_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_sub_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case50_std_atomic_fetch_and_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.and|\.global)*\.acq(uire|_rel)\.sys(\.and|\.global)*\.b32|atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case50_std_atomic_fetch_and_volatile_std_atomic_int, r = cuda::std::atomic_fetch_and(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case51_std_atomic_fetch_and_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.and|\.global)*\.acq_rel\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*\.acquire\.sys(\.and|\.global)*\.b32|(atom(\.and|\.global)*\.release\.sys(\.and|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.and|\.global)*(\.relaxed)?\.sys(\.and|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case51_std_atomic_fetch_and_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_and_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case52_std_atomic_fetch_or_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.or|\.global)*\.acq(uire|_rel)\.sys(\.or|\.global)*\.b32|atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case52_std_atomic_fetch_or_volatile_std_atomic_int, r = cuda::std::atomic_fetch_or(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case53_std_atomic_fetch_or_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.or|\.global)*\.acq_rel\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*\.acquire\.sys(\.or|\.global)*\.b32|(atom(\.or|\.global)*\.release\.sys(\.or|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.or|\.global)*(\.relaxed)?\.sys(\.or|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case53_std_atomic_fetch_or_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_or_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case54_std_atomic_fetch_xor_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq(uire|_rel)\.sys(\.xor|\.global)*\.b32|atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case54_std_atomic_fetch_xor_volatile_std_atomic_int, r = cuda::std::atomic_fetch_xor(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case55_std_atomic_fetch_xor_explicit_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.xor|\.global)*\.acq_rel\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*\.acquire\.sys(\.xor|\.global)*\.b32|(atom(\.xor|\.global)*\.release\.sys(\.xor|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.xor|\.global)*(\.relaxed)?\.sys(\.xor|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case55_std_atomic_fetch_xor_explicit_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_xor_explicit(&a, v, acq_rel), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case56_std_atomic_fetch_add_2_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case56_std_atomic_fetch_add_2_volatile_std_atomic_int, r = cuda::std::atomic_fetch_add(&a, 2), volatile cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case57_std_atomic_fetch_add_explicit_2_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case57_std_atomic_fetch_add_explicit_2_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_add_explicit(&a, 2, acq_rel), volatile cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case58_std_atomic_fetch_sub_2_volatile_std_atomic_int(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.add|\.global)*\.acq(uire|_rel)\.sys(\.add|\.global)*\.[su]64|atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case58_std_atomic_fetch_sub_2_volatile_std_atomic_int, r = cuda::std::atomic_fetch_sub(&a, 2), volatile cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case59_std_atomic_fetch_sub_explicit_2_acq_rel_volatile_std_atomic_int(
// CHECK: {{(?s)atom(\.add|\.global)*\.acq_rel\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*\.acquire\.sys(\.add|\.global)*\.[su]64|(atom(\.add|\.global)*\.release\.sys(\.add|\.global)*\.[su]64|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.add|\.global)*(\.relaxed)?\.sys(\.add|\.global)*\.[su]64).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case59_std_atomic_fetch_sub_explicit_2_acq_rel_volatile_std_atomic_int, r = cuda::std::atomic_fetch_sub_explicit(&a, 2, acq_rel), volatile cuda::std::atomic<int*>)

// CHECK-LABEL: .entry case60_test_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case60_test_volatile_std_atomic_flag, ok = a.test(), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case61_std_atomic_flag_test_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case61_std_atomic_flag_test_volatile_std_atomic_flag, ok = cuda::std::atomic_flag_test(&a), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case62_test_acquire_volatile_std_atomic_flag(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case62_test_acquire_volatile_std_atomic_flag, ok = a.test(acquire), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case63_std_atomic_flag_test_explicit_acquire_volatile_std_atomic_flag(
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case63_std_atomic_flag_test_explicit_acquire_volatile_std_atomic_flag, ok = cuda::std::atomic_flag_test_explicit(&a, acquire), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case64_test_and_set_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case64_test_and_set_volatile_std_atomic_flag, ok = a.test_and_set(), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case65_std_atomic_flag_test_and_set_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq(uire|_rel)\.sys(\.exch|\.global)*\.b32|atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case65_std_atomic_flag_test_and_set_volatile_std_atomic_flag, ok = cuda::std::atomic_flag_test_and_set(&a), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case66_test_and_set_acq_rel_volatile_std_atomic_flag(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case66_test_and_set_acq_rel_volatile_std_atomic_flag, ok = a.test_and_set(acq_rel), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case67_std_atomic_flag_test_and_set_explicit_acq_rel_volatile_std_atomic_flag(
// CHECK: {{(?s)atom(\.exch|\.global)*\.acq_rel\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*\.acquire\.sys(\.exch|\.global)*\.b32|(atom(\.exch|\.global)*\.release\.sys(\.exch|\.global)*\.b32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*atom(\.exch|\.global)*(\.relaxed)?\.sys(\.exch|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
CASE(case67_std_atomic_flag_test_and_set_explicit_acq_rel_volatile_std_atomic_flag, ok = cuda::std::atomic_flag_test_and_set_explicit(&a, acq_rel), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case68_clear_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case68_clear_volatile_std_atomic_flag, a.clear(), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case69_std_atomic_flag_clear_volatile_std_atomic_flag(
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32|st\.release\.sys(\.global)?\.[bfsu]32}}
CASE(case69_std_atomic_flag_clear_volatile_std_atomic_flag, cuda::std::atomic_flag_clear(&a), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case70_clear_release_volatile_std_atomic_flag(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case70_clear_release_volatile_std_atomic_flag, a.clear(release), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case71_std_atomic_flag_clear_explicit_release_volatile_std_atomic_flag(
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bfsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32}}
CASE(case71_std_atomic_flag_clear_explicit_release_volatile_std_atomic_flag, cuda::std::atomic_flag_clear_explicit(&a, release), volatile cuda::std::atomic_flag)
