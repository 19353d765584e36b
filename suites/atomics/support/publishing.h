// Scenarios in which each operation of a subject must order memory.
#pragma once

#include "handover.h"

static_assert(ways_to_acquire * sizeof(Parcel) <= sizeof(Arena), "the parcels of one side must fit");

constexpr Bits not_done = 0, done = 1;

enum Step { preparing, sending, receiving };

// Takes one step of every handover on one side of an operation.
OUT_OF_LINE void for_each_way(Step step, const Team& team, const Subject& subject, Op op, Side side) {
  Parcel* parcel = reinterpret_cast<Parcel*>(team.memory);
  ROLLED for (unsigned way = 0; way < ways_to_hand_over; ++way) {
    const Handover handover = nth_handover(op, way);
    if (handover.side != side || !applies(subject, handover)) {
      continue;
    }
#ifndef __CUDA_ARCH__
    // ThreadSanitizer knows no fences, and would report these.
    if (handover.fence != relaxed) {
      continue;
    }
#endif
    const Object object = {subject, parcel->object};
    if (step == preparing) {
      object.create(initial_value(subject, handover));
      parcel->data = 0;
    } else if (step == sending) {
      send(object, handover, &parcel->data);
    } else {
      receive(object, handover, &parcel->data);
    }
    ++parcel;
  }
}

// The team's first thread hands parcels to its last.
OUT_OF_LINE void hand_over(const Team& team, const Subject& subject, Op op, Side side) {
  const unsigned writer = 0, reader = team.size - 1;
  team.sync();
  post(team, not_done);
  if (team.rank == writer) {
    // A race ends the kernel, and these lines tell how far it came.
    printf("%s: %s %s\n", subject.name, name_of(op), side == releasing ? "releases" : "acquires");
    for_each_way(preparing, team, subject, op, side);
  }
  team.sync();
  if (team.rank == writer) {
    for_each_way(sending, team, subject, op, side);
    post(team, done);
    // The fence of the next barrier would publish the data to a seq_cst reader.
    await(team, reader, done);
  } else if (team.rank == reader) {
    if (side == acquiring) {
      await(team, writer, done);
    }
    for_each_way(receiving, team, subject, op, side);
    post(team, done);
  }
}

// Every operation releases and acquires with each order that promises it, and beside each fence.
OUT_OF_LINE void publishes(const Team& team, const Subject& subject) {
  ROLLED for (Op op = op_load; op <= op_wait; op = Op(op + 1)) {
    if (subject.has(op) && !only_reads(op)) {
      hand_over(team, subject, op, releasing);
    }
    if (subject.has(op) && !only_writes(op)) {
      hand_over(team, subject, op, acquiring);
    }
  }
}

// Store buffering, with the threads made to go in turn. Returns whether the second thread missed the first's store,
// which is forbidden when `order` is seq_cst:
//
//   first:  x.store(seq_cst), then the operation on y with `order`
//   second: y.store(seq_cst), then x.load(seq_cst)
//
// A third thread passes the turn on, because fences on both sides of a direct signal would synchronize.
OUT_OF_LINE bool misses_store(const Team& team, const Subject& subject, Op op, memory_order order) {
  const unsigned trials = team.size / 3 < 8 ? team.size / 3 : 8;
  const unsigned first_of_seconds = team.size - trials;
  const bool is_first = team.rank < trials, is_second = team.rank >= first_of_seconds;
  const unsigned trial = is_second ? team.rank - first_of_seconds : team.rank % trials;
  Parcel* const parcels = reinterpret_cast<Parcel*>(team.memory) + 2 * trial;
  const Object x = {subject, parcels[0].object}, y = {subject, parcels[1].object};
  const Bits initial = subject.kind == Kind::boolean ? 1 : number(subject, first_number);
  const Bits later = subject.kind == Kind::boolean ? 0 : number(subject, last_number);
  team.sync();
  post(team, not_done);
  if (is_first) {
    x.create(initial);
    y.create(initial);
  }
  team.sync();
  bool missed = false;
  if (is_first) {
    x(store_of(subject), later, seq_cst);
    bool came_first = true;
    if (op == op_wait) {
      y(op, later, order);
    } else {
      came_first = finds(y, initial, op, order, relaxed);
    }
    parcels[0].data = came_first;
    post(team, done);
    await(team, first_of_seconds + trial, done);
  } else if (is_second) {
    await(team, trials + trial, done);
    y(store_of(subject), later, seq_cst);
    missed = x(op_load, 0, seq_cst) == initial;
    post(team, done);
  } else if (team.rank < 2 * trials) {
    await(team, trial, done);
    post(team, done);
  }
  team.sync();
  return missed && parcels[0].data && y.load() == later;
}

// Every operation with seq_cst takes its place in the single total order. Host threads have host/store_buffering, and
// before sm_70 the threads of a warp cannot wait for each other.
OUT_OF_LINE void joins_total_order(const Team& team, const Subject& subject) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
  ROLLED for (Op op = op_load; op <= op_wait; op = Op(op + 1)) {
    // A flag's two stores write the same value, so ordering/flag has a scenario of its own for them.
    const bool observable = subject.has(op) && !(subject.kind == Kind::boolean && only_writes(op));
    ROLLED for (unsigned round = 0; observable && round < 4; ++round) {
      if (misses_store(team, subject, op, seq_cst)) {
        report(__FILE__, __LINE__, subject.name, name_of(op));
      }
    }
  }
#else
  (void)team, (void)subject;
#endif
}
