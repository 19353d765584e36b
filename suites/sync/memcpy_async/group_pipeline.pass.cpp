// libcu++ memcpy_async: a group's copy that is bound to a pipeline is whole once its batch is, in each overload.

// UNSUPPORTED: pre-sm-70
// KNOWN-DEFECT: group-void-copy-rejected compile pre-libcudacxx-2.3
// LAUNCH: blocks=4 threads=64

#include "sync.h"
#include "stages.h"

HD void copies_as_group(const Team& team) {
  const Group group = {team};
  auto pipeline = cuda::make_pipeline(group, state_of<State<block_wide>>(team));
  ROLLED for (unsigned batch = 0; batch < 4; ++batch) {
    void* const stage = stage_of(team, batch);
    const void* const from = source() + offset_of(batch);
    pipeline.producer_acquire();
    if (batch == 0) {
      cuda::memcpy_async(group, stage, from, cuda::aligned_size_t<16>(batch_size), pipeline);
    } else if (batch == 1) {
      cuda::memcpy_async(group, static_cast<int*>(stage), static_cast<const int*>(from), batch_size, pipeline);
    } else if (batch == 2) {
      cuda::memcpy_async(group, stage, from, batch_size, pipeline);
    } else {
      cuda::memcpy_async(group, static_cast<int*>(stage), static_cast<const int*>(from),
                         cuda::aligned_size_t<8>(batch_size), pipeline);
    }
    pipeline.producer_commit();
    consume_batch(team, pipeline, batch);
  }
  finish_together(team);
}

int main(int, char**) {
  in_scope(block_wide, copies_as_group);
  return verdict();
}
