// libcu++ fetch_min and fetch_max on floats, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_fetch_min_relaxed_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case0_fetch_min_relaxed_atomic_float_block, r = a.fetch_min(v, relaxed), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case1_fetch_min_consume_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case1_fetch_min_consume_atomic_float_block, r = a.fetch_min(v, consume), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case2_fetch_min_acquire_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case2_fetch_min_acquire_atomic_float_block, r = a.fetch_min(v, acquire), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case3_fetch_min_release_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case3_fetch_min_release_atomic_float_block, r = a.fetch_min(v, release), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case4_fetch_min_acq_rel_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case4_fetch_min_acq_rel_atomic_float_block, r = a.fetch_min(v, acq_rel), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case5_fetch_min_seq_cst_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case5_fetch_min_seq_cst_atomic_float_block, r = a.fetch_min(v, seq_cst), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case6_fetch_max_relaxed_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case6_fetch_max_relaxed_atomic_float_block, r = a.fetch_max(v, relaxed), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case7_fetch_max_consume_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case7_fetch_max_consume_atomic_float_block, r = a.fetch_max(v, consume), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case8_fetch_max_acquire_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case8_fetch_max_acquire_atomic_float_block, r = a.fetch_max(v, acquire), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case9_fetch_max_release_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case9_fetch_max_release_atomic_float_block, r = a.fetch_max(v, release), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case10_fetch_max_acq_rel_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire\.cta(\.cas|\.global)*\.b32|(atom(\.cas|\.global)*\.release\.cta(\.cas|\.global)*\.b32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32).*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case10_fetch_max_acq_rel_atomic_float_block, r = a.fetch_max(v, acq_rel), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case11_fetch_max_seq_cst_atomic_float_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{fence\.(sc\.cta|cta\.sc)|membar\.cta}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)\.cta(\.cas|\.global)*\.b32|atom(\.cas|\.global)*(\.relaxed)?\.cta(\.cas|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case11_fetch_max_seq_cst_atomic_float_block, r = a.fetch_max(v, seq_cst), cuda::atomic<float, block_wide>)

// CHECK-LABEL: .entry case12_fetch_min_relaxed_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case12_fetch_min_relaxed_volatile_atomic_double_device, r = a.fetch_min(v, relaxed), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case13_fetch_min_consume_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case13_fetch_min_consume_volatile_atomic_double_device, r = a.fetch_min(v, consume), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case14_fetch_min_acquire_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case14_fetch_min_acquire_volatile_atomic_double_device, r = a.fetch_min(v, acquire), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case15_fetch_min_release_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case15_fetch_min_release_volatile_atomic_double_device, r = a.fetch_min(v, release), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case16_fetch_min_acq_rel_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case16_fetch_min_acq_rel_volatile_atomic_double_device, r = a.fetch_min(v, acq_rel), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case17_fetch_min_seq_cst_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case17_fetch_min_seq_cst_volatile_atomic_double_device, r = a.fetch_min(v, seq_cst), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case18_fetch_max_relaxed_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case18_fetch_max_relaxed_volatile_atomic_double_device, r = a.fetch_max(v, relaxed), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case19_fetch_max_consume_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case19_fetch_max_consume_volatile_atomic_double_device, r = a.fetch_max(v, consume), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case20_fetch_max_acquire_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case20_fetch_max_acquire_volatile_atomic_double_device, r = a.fetch_max(v, acquire), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case21_fetch_max_release_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case21_fetch_max_release_volatile_atomic_double_device, r = a.fetch_max(v, release), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case22_fetch_max_acq_rel_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq_rel(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*\.acquire(\.gpu)?(\.cas|\.global)*\.b64|(atom(\.cas|\.global)*\.release(\.gpu)?(\.cas|\.global)*\.b64|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64).*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case22_fetch_max_acq_rel_volatile_atomic_double_device, r = a.fetch_max(v, acq_rel), volatile cuda::atomic<double, device_wide>)

// CHECK-LABEL: .entry case23_fetch_max_seq_cst_volatile_atomic_double_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{fence\.(sc\.gpu|gpu\.sc)|membar\.gl}}
// CHECK: {{(?s)atom(\.cas|\.global)*\.acq(uire|_rel)(\.gpu)?(\.cas|\.global)*\.b64|atom(\.cas|\.global)*(\.relaxed)?(\.gpu)?(\.cas|\.global)*\.b64.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case23_fetch_max_seq_cst_volatile_atomic_double_device, r = a.fetch_max(v, seq_cst), volatile cuda::atomic<double, device_wide>)
