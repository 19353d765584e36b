// The classic litmus shapes. In each comment the roles are separated by ||, and the weak outcome follows "Weak:".
#pragma once

#include "litmus.h"

// x = 1; y = 1 || r0 = y; r1 = x. Weak: the reader sees the flag y but not the data x.
template <thread_scope Scope, memory_order Write, memory_order Read, class Flag = unsigned>
struct MessagePassing {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, relaxed);
      ref<Scope, Flag>(at.y).store(1, Write);
    } else if (role == 1) {
      const unsigned flag = ref<Scope, Flag>(at.y).load(Read);
      return saw(0, flag) | saw(1, ref<Scope>(at.x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 0; }
};

// x = 1; fence; r0 = y || y = 1; fence; r1 = x. Weak: each misses the other's store.
template <thread_scope Scope, memory_order Write, memory_order Read, memory_order Fence = relaxed>
struct StoreBuffering {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role < 2) {
      ref<Scope>(role ? at.y : at.x).store(1, Write);
      cuda::atomic_thread_fence(Fence, Scope);
      return saw(role, ref<Scope>(role ? at.x : at.y).load(Read));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 0 && r1 == 0; }
};

// IRIW: x = 1 || y = 1 || r0 = x; r1 = y || r2 = y; r3 = x. Weak: the readers see the writes in opposite orders.
template <thread_scope Scope, memory_order Write, memory_order Read>
struct IndependentReads {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 4;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role < 2) {
      ref<Scope>(role ? at.y : at.x).store(1, Write);
    } else if (role < 4) {
      const unsigned first = ref<Scope>(role == 2 ? at.x : at.y).load(Read);
      return saw(2 * role - 4, first) | saw(2 * role - 3, ref<Scope>(role == 2 ? at.y : at.x).load(Read));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned r3) {
    return r0 == 1 && r1 == 0 && r2 == 1 && r3 == 0;
  }
};

// WRC: x = 1 || r0 = x; y = 1 || r1 = y; r2 = x. Weak: the last thread misses a write that the middle one had seen.
template <thread_scope Scope, memory_order Write, memory_order Read>
struct WriteToReadCausality {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, relaxed);
    } else if (role == 1) {
      const unsigned seen = ref<Scope>(at.x).load(relaxed);
      ref<Scope>(at.y).store(1, Write);
      return saw(0, seen);
    } else if (role == 2) {
      const unsigned flag = ref<Scope>(at.y).load(Read);
      return saw(1, flag) | saw(2, ref<Scope>(at.x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned) { return r0 == 1 && r1 == 1 && r2 == 0; }
};

// ISA2: x = 1; y = 1 || r0 = y; z = 1 || r1 = z; r2 = x. Weak: x is lost along a chain of two flags.
template <thread_scope Scope, memory_order Write, memory_order Read>
struct ChainOfFlags {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, relaxed);
      ref<Scope>(at.y).store(1, Write);
    } else if (role == 1) {
      const unsigned flag = ref<Scope>(at.y).load(Read);
      ref<Scope>(at.z).store(1, Write);
      return saw(0, flag);
    } else if (role == 2) {
      const unsigned flag = ref<Scope>(at.z).load(Read);
      return saw(1, flag) | saw(2, ref<Scope>(at.x).load(relaxed));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned) { return r0 == 1 && r1 == 1 && r2 == 0; }
};

// RWC: x = 1 || r0 = x; r1 = y || y = 1; r2 = x. Weak: the reader puts x before y, and the last thread y before x.
template <thread_scope Scope, memory_order Write, memory_order Read>
struct ReadToWriteCausality {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 3;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role == 0) {
      ref<Scope>(at.x).store(1, Write);
    } else if (role == 1) {
      const unsigned first = ref<Scope>(at.x).load(Read);
      return saw(0, first) | saw(1, ref<Scope>(at.y).load(Read));
    } else if (role == 2) {
      ref<Scope>(at.y).store(1, Write);
      return saw(2, ref<Scope>(at.x).load(Read));
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned r2, unsigned) { return r0 == 1 && r1 == 0 && r2 == 0; }
};

// 2+2W: x = 1; y = 2 || y = 1; x = 2. Weak: each thread's first write is the one that stays.
template <thread_scope Scope, memory_order Write>
struct TwoPlusTwoWrites {
  static constexpr thread_scope scope = Scope;
  static constexpr unsigned roles = 2;

  __device__ static unsigned run(unsigned role, Locations at) {
    if (role < 2) {
      ref<Scope>(role ? at.y : at.x).store(1, Write);
      ref<Scope>(role ? at.x : at.y).store(2, Write);
    } else if (role == afterwards) {
      return saw(0, *at.x) | saw(1, *at.y);
    }
    return 0;
  }

  __device__ static bool weak(unsigned r0, unsigned r1, unsigned, unsigned) { return r0 == 1 && r1 == 1; }
};
