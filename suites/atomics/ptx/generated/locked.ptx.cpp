// [atomics.types.operations]: atomics that are not lock-free, against the PTX memory model's mapping.
// Written by ../generate.py: edit that instead.

// UNSUPPORTED: pre-sm-70

#include "ptx_case.h"

// CHECK-LABEL: .entry case0_load_relaxed_atomic_Wide_3_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire(\.gpu)?(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?(\.gpu)?(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case0_load_relaxed_atomic_Wide_3_device, r = a.load(relaxed), cuda::atomic<Wide<3>, device_wide>)

// CHECK-LABEL: .entry case1_store_relaxed_atomic_Wide_3_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire(\.gpu)?(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?(\.gpu)?(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case1_store_relaxed_atomic_Wide_3_device, a.store(v, relaxed), cuda::atomic<Wide<3>, device_wide>)

// CHECK-LABEL: .entry case2_exchange_relaxed_atomic_Wide_3_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire(\.gpu)?(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?(\.gpu)?(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case2_exchange_relaxed_atomic_Wide_3_device, r = a.exchange(v, relaxed), cuda::atomic<Wide<3>, device_wide>)

// CHECK-LABEL: .entry case3_compare_exchange_weak_relaxed_atomic_Wide_3_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire(\.gpu)?(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?(\.gpu)?(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case3_compare_exchange_weak_relaxed_atomic_Wide_3_device, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<Wide<3>, device_wide>)

// CHECK-LABEL: .entry case4_compare_exchange_strong_relaxed_atomic_Wide_3_device(
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire(\.gpu)?(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?(\.gpu)?(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.gpu(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.gpu(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.gpu(\.release|\.acq_rel)?;.*st\.relaxed\.gpu(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|sys)[.;]}}
CASE(case4_compare_exchange_strong_relaxed_atomic_Wide_3_device, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<Wide<3>, device_wide>)

// CHECK-LABEL: .entry case5_load_relaxed_volatile_atomic_Wide_3_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.cta(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.cta(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case5_load_relaxed_volatile_atomic_Wide_3_block, r = a.load(relaxed), volatile cuda::atomic<Wide<3>, block_wide>)

// CHECK-LABEL: .entry case6_store_relaxed_volatile_atomic_Wide_3_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.cta(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.cta(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case6_store_relaxed_volatile_atomic_Wide_3_block, a.store(v, relaxed), volatile cuda::atomic<Wide<3>, block_wide>)

// CHECK-LABEL: .entry case7_exchange_relaxed_volatile_atomic_Wide_3_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.cta(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.cta(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case7_exchange_relaxed_volatile_atomic_Wide_3_block, r = a.exchange(v, relaxed), volatile cuda::atomic<Wide<3>, block_wide>)

// CHECK-LABEL: .entry case8_compare_exchange_weak_relaxed_volatile_atomic_Wide_3_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.cta(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.cta(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case8_compare_exchange_weak_relaxed_volatile_atomic_Wide_3_block, ok = a.compare_exchange_weak(e, v, relaxed), volatile cuda::atomic<Wide<3>, block_wide>)

// CHECK-LABEL: .entry case9_compare_exchange_strong_relaxed_volatile_atomic_Wide_3_block(
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.cta(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.cta(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.cta(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.cta(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.cta(\.release|\.acq_rel)?;.*st\.relaxed\.cta(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cluster|gpu|sys)[.;]}}
CASE(case9_compare_exchange_strong_relaxed_volatile_atomic_Wide_3_block, ok = a.compare_exchange_strong(e, v, relaxed), volatile cuda::atomic<Wide<3>, block_wide>)

// CHECK-LABEL: .entry case10_load_relaxed_atomic_Wide_3_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.sys(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.sys(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case10_load_relaxed_atomic_Wide_3_system, r = a.load(relaxed), cuda::atomic<Wide<3>, system_wide>)

// CHECK-LABEL: .entry case11_store_relaxed_atomic_Wide_3_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.sys(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.sys(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case11_store_relaxed_atomic_Wide_3_system, a.store(v, relaxed), cuda::atomic<Wide<3>, system_wide>)

// CHECK-LABEL: .entry case12_exchange_relaxed_atomic_Wide_3_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.sys(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.sys(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case12_exchange_relaxed_atomic_Wide_3_system, r = a.exchange(v, relaxed), cuda::atomic<Wide<3>, system_wide>)

// CHECK-LABEL: .entry case13_compare_exchange_weak_relaxed_atomic_Wide_3_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.sys(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.sys(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case13_compare_exchange_weak_relaxed_atomic_Wide_3_system, ok = a.compare_exchange_weak(e, v, relaxed), cuda::atomic<Wide<3>, system_wide>)

// CHECK-LABEL: .entry case14_compare_exchange_strong_relaxed_atomic_Wide_3_system(
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
// CHECK: {{(?s)atom(\.(exch|cas)|\.global)*\.acquire\.sys(\.(exch|cas)|\.global)*\.b32|atom(\.(exch|cas)|\.global)*(\.relaxed)?\.sys(\.(exch|cas)|\.global)*\.b32.*fence(\.acquire|\.acq_rel)?\.sys(\.acquire|\.acq_rel)?;}}
// CHECK: {{(?s)st\.release\.sys(\.global)?\.[bsu]32|fence(\.release|\.acq_rel)?\.sys(\.release|\.acq_rel)?;.*st\.(relaxed\.sys|volatile)(\.global)?\.[bsu]32}}
// CHECK-NOT: {{\.(cta|cluster|gpu)[.;]}}
CASE(case14_compare_exchange_strong_relaxed_atomic_Wide_3_system, ok = a.compare_exchange_strong(e, v, relaxed), cuda::atomic<Wide<3>, system_wide>)
