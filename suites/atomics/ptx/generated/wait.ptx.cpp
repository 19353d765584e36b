// [atomics.wait]: the loads of wait, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_wait_acquire_atomic_int_block(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.cta(\.global)?\.[bfsu]32|ld\.relaxed\.cta(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cluster|gpu|sys)[.;]}}
CASE(case0_wait_acquire_atomic_int_block, a.wait(v, acquire), cuda::atomic<int, block_wide>)

// CHECK-LABEL: .entry case1_wait_acquire_atomic_int_device(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
CASE(case1_wait_acquire_atomic_int_device, a.wait(v, acquire), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case2_wait_acquire_atomic_int_system(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case2_wait_acquire_atomic_int_system, a.wait(v, acquire), cuda::atomic<int, system_wide>)

// CHECK-LABEL: .entry case3_wait_relaxed_atomic_int_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{ld\.relaxed\.gpu(\.global)?\.[bfsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case3_wait_relaxed_atomic_int_device, a.wait(v, relaxed), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case4_wait_consume_atomic_int_device(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
CASE(case4_wait_consume_atomic_int_device, a.wait(v, consume), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case5_wait_seq_cst_atomic_int_device(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)ld\.acquire\.gpu(\.global)?\.[bfsu]32|ld\.relaxed\.gpu(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|sys)[.;]}}
CASE(case5_wait_seq_cst_atomic_int_device, a.wait(v, seq_cst), cuda::atomic<int, device_wide>)

// CHECK-LABEL: .entry case6_std_atomic_wait_std_atomic_int(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case6_std_atomic_wait_std_atomic_int, cuda::std::atomic_wait(&a, v), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case7_wait_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case7_wait_std_atomic_flag, a.wait(v), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case8_std_atomic_flag_wait_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case8_std_atomic_flag_wait_std_atomic_flag, cuda::std::atomic_flag_wait(&a, v), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case9_std_atomic_wait_explicit_acquire_std_atomic_int(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case9_std_atomic_wait_explicit_acquire_std_atomic_int, cuda::std::atomic_wait_explicit(&a, v, acquire), cuda::std::atomic<int>)

// CHECK-LABEL: .entry case10_wait_acquire_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case10_wait_acquire_std_atomic_flag, a.wait(v, acquire), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case11_std_atomic_flag_wait_explicit_acquire_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case11_std_atomic_flag_wait_explicit_acquire_std_atomic_flag, cuda::std::atomic_flag_wait_explicit(&a, v, acquire), cuda::std::atomic_flag)

// CHECK-LABEL: .entry case12_std_atomic_wait_volatile_std_atomic_int(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case12_std_atomic_wait_volatile_std_atomic_int, cuda::std::atomic_wait(&a, v), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case13_wait_volatile_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case13_wait_volatile_std_atomic_flag, a.wait(v), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case14_std_atomic_flag_wait_volatile_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case14_std_atomic_flag_wait_volatile_std_atomic_flag, cuda::std::atomic_flag_wait(&a, v), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case15_std_atomic_wait_explicit_acquire_volatile_std_atomic_int(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case15_std_atomic_wait_explicit_acquire_volatile_std_atomic_int, cuda::std::atomic_wait_explicit(&a, v, acquire), volatile cuda::std::atomic<int>)

// CHECK-LABEL: .entry case16_wait_acquire_volatile_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case16_wait_acquire_volatile_std_atomic_flag, a.wait(v, acquire), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case17_std_atomic_flag_wait_explicit_acquire_volatile_std_atomic_flag(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case17_std_atomic_flag_wait_explicit_acquire_volatile_std_atomic_flag, cuda::std::atomic_flag_wait_explicit(&a, v, acquire), volatile cuda::std::atomic_flag)

// CHECK-LABEL: .entry case18_wait_std_atomic_int(
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
// CHECK: {{fence\.(sc\.sys|sys\.sc)|membar\.sys}}
// CHECK: {{(?s)ld\.acquire\.sys(\.global)?\.[bfsu]32|ld\.(relaxed\.sys|volatile)(\.global)?\.[bfsu]32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{ld\.(relaxed|volatile)|\.(cta|cluster|gpu)[.;]}}
CASE(case18_wait_std_atomic_int, a.wait(v), cuda::std::atomic<int>)
