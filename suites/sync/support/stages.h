// Batches that flow through a pipeline of two stages.
#pragma once

#include "copies.h"

constexpr unsigned stage_count = 2, batch_count = 5, batch_size = 64;

template <thread_scope Scope>
using State = cuda::pipeline_shared_state<Scope, stage_count>;

// make_pipeline initializes the state, and the last thread to quit destroys it.
template <class SharedState>
HD SharedState* state_of(const Team& team) {
  team.sync();
  return reinterpret_cast<SharedState*>(team.memory);
}

// Call this before a pipeline is destroyed, so that only its own test meets the defect pipeline-quit-unordered.
HD inline void finish_together(const Team& team) { team.sync(); }

HD inline unsigned char* stage_of(const Team& team, unsigned batch) {
  return buffer_of(team) + batch % stage_count * batch_size;
}

HD inline unsigned offset_of(unsigned batch) { return 16 * (batch + 1); }

// The producers share out the batch in pieces of 4 bytes. `place` is the caller's among them.
template <class Pipeline>
HD void produce_batch(const Team& team, Pipeline& pipeline, unsigned batch, unsigned place, unsigned producers) {
  pipeline.producer_acquire();
  ROLLED for (unsigned piece = 4 * place; piece < batch_size; piece += 4 * producers) {
    cuda::memcpy_async(stage_of(team, batch) + piece, source() + offset_of(batch) + piece, cuda::aligned_size_t<4>(4),
                       pipeline);
  }
  pipeline.producer_commit();
}

template <class Pipeline>
HD void consume_batch(const Team& team, Pipeline& pipeline, unsigned batch) {
  pipeline.consumer_wait();
  check_copy(stage_of(team, batch), offset_of(batch), batch_size);
  pipeline.consumer_release();
}

// For a partitioned pipeline. A thread whose `place` is not below `producers` consumes.
template <class Pipeline>
HD void play_role(const Team& team, Pipeline& pipeline, unsigned place, unsigned producers) {
  ROLLED for (unsigned batch = 0; batch < batch_count; ++batch) {
    take_turns_to_lag(team, batch);
    if (place < producers) {
      produce_batch(team, pipeline, batch, place, producers);
    } else {
      consume_batch(team, pipeline, batch);
    }
  }
  finish_together(team);
}
