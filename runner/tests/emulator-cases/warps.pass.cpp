// Shuffles, votes, matches and barriers, in two full warps and a partial one.
// LAUNCH: blocks=2 threads=80
// UNSUPPORTED: pre-sm-80

#include "check.h"

int main(int, char**) {
#ifdef __CUDA_ARCH__
  const unsigned id = threadIdx.x, lane = id % 32, all = id < 64 ? ~0u : 0xffffu;
  CHECK(__shfl_sync(all, id, 3) == id - lane + 3);
  CHECK(__shfl_up_sync(all, id, 2, 8) == (lane % 8 < 2 ? id : id - 2));
  CHECK(__shfl_down_sync(all, id, 3, 16) == (lane % 16 > 12 ? id : id + 3));
  CHECK(__shfl_xor_sync(all, double(id), 5) == double(id ^ 5));
  CHECK(__ballot_sync(all, lane % 4 == 1) == (0x22222222 & all));
  CHECK(__any_sync(all, lane == 9) && !__all_sync(all, lane != 9));
  CHECK(__match_any_sync(all, lane / 4) == 0xfu << lane / 4 * 4);
#if defined(__NVCC__) || defined(__CUDACC_RTC__)  // clang 19 swaps the operands of these.
  CHECK(__reduce_add_sync(all, lane) == (id < 64 ? 496 : 120));
  CHECK(__reduce_min_sync(all, int(lane) - 4) == -4);
#endif

  // The halves of a warp meet apart.
  if (lane % 2)
    CHECK(__shfl_sync(all & 0xaaaaaaaa, lane, 7) == 7);
  else
    CHECK(__ballot_sync(all & 0x55555555, true) == (all & 0x55555555));

  __shared__ unsigned mirror[80];
  mirror[id] = id;
  CHECK(__syncthreads_count(id % 5 == 0) == 16);
  CHECK(mirror[79 - id] == 79 - id);
  CHECK(__syncthreads_or(id == 70) && !__syncthreads_and(id != 70));

  // The first warp hands a value to the second through a named barrier, which the third never sees.
  if (id < 32) {
    mirror[id] = 1000 + id;
    asm volatile("bar.arrive 1, 64;" ::: "memory");
  } else if (id < 64) {
    asm volatile("bar.sync 1, 64;" ::: "memory");
    CHECK(mirror[lane] == 1000 + lane);
  }

  // Threads that have ended hold up no barrier.
  if (id >= 32) return 0;
  __syncthreads();
#endif
  return 0;
}
