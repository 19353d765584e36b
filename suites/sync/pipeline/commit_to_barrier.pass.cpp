// libcu++ pipeline_producer_commit: the copies of a thread's own pipeline have ended, for everyone, with the barrier's
// phase.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

template <class Barrier>
HD void binds_copies(const Team& team) {
  const Shared<Barrier> barrier(team, first_object, team.size);
  auto pipeline = cuda::make_pipeline();
  ROLLED for (unsigned batch = 0; batch < 2; ++batch) {
    pipeline.producer_acquire();
    ROLLED for (unsigned piece = 4 * team.rank; piece < batch_size; piece += 4 * team.size) {
      cuda::memcpy_async(stage_of(team, batch) + piece, source() + offset_of(batch) + piece, cuda::aligned_size_t<4>(4),
                         pipeline);
    }
    cuda::pipeline_producer_commit(pipeline, *barrier);
    barrier->arrive_and_wait();
    check_copy(stage_of(team, batch), offset_of(batch), batch_size);
  }
}

int main(int, char**) {
  in_scope(block_wide, binds_copies<cuda::barrier<block_wide>>);
  in_scope(device_wide, binds_copies<cuda::barrier<device_wide>>);
  return verdict();
}
