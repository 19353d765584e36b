// A source to copy from, and checks of what has arrived.
#pragma once

#include "sync.h"

// The source is never written, so that a test needs no fence before it is copied. Byte i holds i.
#define BYTES_4(i) i, i + 1, i + 2, i + 3
#define BYTES_16(i) BYTES_4(i), BYTES_4(i + 4), BYTES_4(i + 8), BYTES_4(i + 12)
#define BYTES_64(i) BYTES_16(i), BYTES_16(i + 16), BYTES_16(i + 32), BYTES_16(i + 48)
#define BYTES_256 BYTES_64(0), BYTES_64(64), BYTES_64(128), BYTES_64(192)

constexpr unsigned source_size = 256;

struct alignas(32) Source {
  unsigned char bytes[source_size];
};

__device__ Source device_source = {{BYTES_256}};
#ifndef __CUDACC_RTC__
Source host_source = {{BYTES_256}};
#endif

// In global memory on the device.
HD inline const unsigned char* source() {
#ifdef __CUDA_ARCH__
  return device_source.bytes;
#else
  return host_source.bytes;
#endif
}

// Checks that `size` bytes have come from the source at `offset`.
OUT_OF_LINE void check_copy(const void* destination, unsigned offset, unsigned size) {
  unsigned wrong_bytes = 0;
  ROLLED for (unsigned i = 0; i < size; ++i) {
    wrong_bytes += static_cast<const unsigned char*>(destination)[i] != offset + i;
  }
  CHECK(wrong_bytes == 0);
}

HD inline unsigned char* buffer_of(const Team& team) { return team.memory + plain_data; }

// Shared memory on the device, where a copy into it is asynchronous from sm_80.
HD inline unsigned char* fast_buffer() {
#ifdef __CUDA_ARCH__
  return shared_arena() + plain_data;
#else
  return arena() + plain_data;
#endif
}

// A team, as the Group that memcpy_async and make_pipeline ask for.
struct Group {
  static constexpr cuda::thread_scope thread_scope = system_wide;
  const Team& team;

  HD unsigned size() const { return team.size; }
  HD unsigned thread_rank() const { return team.rank; }
  HD void sync() const { team.sync(); }
};

// The group copies part of the source in each round, and every thread then reads all of it.
template <class Barrier, class Size>
HD void copy_in_rounds(const Team& team, Barrier& barrier, unsigned char* destination, Size size) {
  ROLLED for (unsigned round = 0; round < 2; ++round) {
    const unsigned offset = 32 * (round + 1);
    cuda::memcpy_async(Group{team}, destination, source() + offset, size, barrier);
    barrier.arrive_and_wait();
    check_copy(destination, offset, unsigned(size));
    barrier.arrive_and_wait();
  }
}
