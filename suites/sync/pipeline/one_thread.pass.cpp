// libcu++ pipeline: at thread scope, each consumer_wait ends the oldest batch, however many are under way.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "copies.h"

// More than the 8 that one wait instruction can leave under way.
constexpr unsigned deepest = 11;
// Makes 264 batches in all, so that an 8-bit count of them wraps while some are under way.
constexpr unsigned sweeps = 4;

int main(int, char**) {
  auto pipeline = cuda::make_pipeline();
  ROLLED for (unsigned step = 0; step < sweeps * deepest; ++step) {
    const unsigned depth = 1 + step % deepest;
    ROLLED for (unsigned batch = 0; batch < depth; ++batch) {
      pipeline.producer_acquire();
      cuda::memcpy_async(fast_buffer() + 8 * batch, source() + 8 * (batch + depth), cuda::aligned_size_t<8>(8),
                         pipeline);
      pipeline.producer_commit();
    }
    ROLLED for (unsigned batch = 0; batch < depth; ++batch) {
      if (depth % 3 == 0) {
        CHECK(pipeline.consumer_wait_for(cuda::std::chrono::seconds(10)));
      } else if (depth % 3 == 1) {
        CHECK(pipeline.consumer_wait_until(Clock::now() + cuda::std::chrono::seconds(10)));
      } else {
        pipeline.consumer_wait();
      }
      check_copy(fast_buffer() + 8 * batch, 8 * (batch + depth), 8);
      pipeline.consumer_release();
    }
  }
  return verdict();
}
