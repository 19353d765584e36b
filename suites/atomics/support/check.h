// CHECK, the short names that every test uses, and storage for atomics.
#pragma once

#include <cuda/atomic>
#ifndef __CUDACC_RTC__
#include <stdio.h>
#include <string.h>
#endif

#define HD __host__ __device__
// Compiled once however often it is called: inlining is most of what a test costs to build.
#define OUT_OF_LINE __host__ __device__ __noinline__ inline
#ifdef __CUDA_ARCH__
#define ROLLED _Pragma("unroll 1")
#else
#define ROLLED
#endif

typedef unsigned long long Bits;

using cuda::memory_order;
using cuda::thread_scope;

constexpr memory_order relaxed = cuda::std::memory_order_relaxed;
constexpr memory_order consume = cuda::std::memory_order_consume;
constexpr memory_order acquire = cuda::std::memory_order_acquire;
constexpr memory_order release = cuda::std::memory_order_release;
constexpr memory_order acq_rel = cuda::std::memory_order_acq_rel;
constexpr memory_order seq_cst = cuda::std::memory_order_seq_cst;

constexpr thread_scope thread_wide = cuda::thread_scope_thread;
constexpr thread_scope block_wide = cuda::thread_scope_block;
constexpr thread_scope device_wide = cuda::thread_scope_device;
constexpr thread_scope system_wide = cuda::thread_scope_system;

// Raw memory for the objects under test. Many releases do not support atomics on a GPU thread's stack.
struct alignas(16) Arena {
  unsigned char bytes[1024];
};

__device__ unsigned device_failures;
__device__ Arena device_arena;
#ifndef __CUDACC_RTC__
unsigned host_failures;
Arena host_arena;
#endif

// Counts a failure, and says whether it is early enough to be worth printing. A failed thread carries on, so that
// the others still meet it at their barriers.
HD inline bool count_failure() {
#ifdef __CUDA_ARCH__
  return atomicAdd(&device_failures, 1u) < 8;
#else
  return __sync_fetch_and_add(&host_failures, 1u) < 8;
#endif
}

// What main returns.
HD inline int verdict() {
#ifdef __CUDA_ARCH__
  return *static_cast<volatile unsigned*>(&device_failures) != 0;
#else
  return host_failures != 0;
#endif
}

OUT_OF_LINE void report(const char* file, int line, const char* subject, const char* condition) {
  if (count_failure()) {
    printf("%s:%d: %s: %s\n", file, line, subject, condition);
  }
}

#define CHECK_FOR(subject, ...) ((__VA_ARGS__) ? void() : report(__FILE__, __LINE__, subject, #__VA_ARGS__))
#define CHECK(...) CHECK_FOR("failed", __VA_ARGS__)

// Global memory on the device, static storage on the host.
HD inline unsigned char* arena() {
#ifdef __CUDA_ARCH__
  return device_arena.bytes;
#else
  return host_arena.bytes;
#endif
}

__device__ inline unsigned char* shared_arena() {
  __shared__ Arena memory;
  return memory.bytes;
}

OUT_OF_LINE void fill(void* memory, unsigned size, unsigned char byte) {
  for (unsigned i = 0; i < size; ++i) {
    static_cast<volatile unsigned char*>(memory)[i] = byte;
  }
}

// Placement new that needs no <new>, which NVRTC lacks.
struct At {
  void* address;
};
HD inline void* operator new(decltype(sizeof 0), At place) { return place.address; }
HD inline void operator delete(void*, At) {}

// Constructs an object in the arena, in place of the last one.
template <class T, class... Arguments>
HD T& make(Arguments... arguments) {
  return *new (At{arena()}) T(arguments...);
}

// A bijection that scatters its input: the suite's random numbers and checksums.
HD inline Bits mix(Bits bits) {
  bits = (bits + 0x9e3779b97f4a7c15ull) * 0xd6e8feb86659fd93ull;
  bits = (bits ^ bits >> 32) * 0xd6e8feb86659fd93ull;
  return bits ^ bits >> 32;
}

template <class, class>
struct Same {
  static constexpr bool value = false;
};
template <class T>
struct Same<T, T> {
  static constexpr bool value = true;
};

#define ASSERT_SAME(...) static_assert(Same<__VA_ARGS__>::value, "not the same type: " #__VA_ARGS__)
