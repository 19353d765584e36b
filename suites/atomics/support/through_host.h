// Handovers between two GPU threads that meet only through a host thread, so that device scope is too narrow.
// For tests with no harness.
#pragma once

#include "handover.h"
#include "members.h"
#include "runtime.h"

constexpr unsigned handover_count = (op_wait + 1) * ways_to_hand_over;

// The host passes each value on from the writer's object to the reader's.
struct Relay {
  Parcel from_writer[handover_count], to_reader[handover_count];
  unsigned passed_on, device_failed;
};

HD inline Handover handover_at(unsigned index) {
  return nth_handover(Op(index / ways_to_hand_over), index % ways_to_hand_over);
}

// Each handover has its own two threads: one that is strong enough would cover for the others of its thread.
__device__ __noinline__ inline void take_part_in_relay(const Subject& subject, Relay* relay) {
  const unsigned index = blockIdx.x / 2 * ways_to_hand_over + threadIdx.x;
  const Handover handover = handover_at(index);
  if (!applies(subject, handover)) {
    return;
  }
  unsigned* const data = &relay->from_writer[index].data;
  if (blockIdx.x % 2 == 0) {
    send(Object{subject, relay->from_writer[index].object}, handover, data);
  } else {
    // A fence after the operation would acquire through this signal too, so a load goes without it. A flag cannot,
    // since the emulator takes a zero that it finds at first sight to be older than the kernel.
    const bool needs_signal = handover.op != op_load || subject.kind == Kind::boolean;
    while (needs_signal && *static_cast<volatile unsigned*>(&relay->passed_on) == 0) {
      let_others_run();
    }
    receive(Object{subject, relay->to_reader[index].object}, handover, data);
  }
  if (verdict() != 0) {
    *static_cast<volatile unsigned*>(&relay->device_failed) = 1;
  }
}

// Each test defines this. It gives its subjects one by one, and after the last a Subject with no name.
HD Subject nth_subject(unsigned index);

// One kernel serves all subjects, because ptxas compiles every function afresh for each kernel that may call it.
__global__ void relay_kernel(unsigned subject, Relay* relay) { take_part_in_relay(nth_subject(subject), relay); }

inline void pass_on(const Subject& subject, Relay* relay, unsigned index) {
  const Object from = {subject, relay->from_writer[index].object}, to = {subject, relay->to_reader[index].object};
  const Bits initial = initial_value(subject, handover_at(index));
  Bits value;
  for (unsigned spins = 1; (value = from(op_load, 0, acquire)) == initial; ++spins) {
    wait_for_kernel(spins);
  }
  to(subject.kind == Kind::boolean && value ? op_exchange : store_of(subject), value, release);
}

inline void relay_subject(unsigned which) {
  const Subject subject = nth_subject(which);
  printf("%s\n", subject.name);
  Relay* relay;
  CUDA(cudaMallocManaged(&relay, sizeof(Relay)));
  memset(relay, 0, sizeof(Relay));
  for (unsigned index = 0; index < handover_count; ++index) {
    const Bits initial = initial_value(subject, handover_at(index));
    Object{subject, relay->from_writer[index].object}.create(initial);
    Object{subject, relay->to_reader[index].object}.create(initial);
  }
  relay_kernel<<<2 * (op_wait + 1), ways_to_hand_over>>>(which, relay);
  CUDA(cudaGetLastError());
  for (unsigned index = 0; index < handover_count; ++index) {
    if (applies(subject, handover_at(index))) {
      pass_on(subject, relay, index);
    }
  }
  __atomic_store_n(&relay->passed_on, 1u, __ATOMIC_RELEASE);
  CUDA(cudaDeviceSynchronize());
  CHECK_FOR(subject.name, !relay->device_failed);
  CUDA(cudaFree(relay));
}

inline int publish_through_host() {
  if (!has_concurrent_managed_access()) {
    decline("concurrentManagedAccess");
  }
  for (unsigned which = 0; nth_subject(which).name; ++which) {
    relay_subject(which);
  }
  return verdict();
}
