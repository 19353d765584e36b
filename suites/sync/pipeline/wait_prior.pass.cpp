// libcu++ pipeline_consumer_wait_prior: every batch but the newest N has ended, and consumer_wait goes on from there.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "copies.h"

template <unsigned char Prior>
HD void leaves_newest(cuda::pipeline<thread_wide>& pipeline) {
  const unsigned batches = Prior + 2;
  ROLLED for (unsigned batch = 0; batch < batches; ++batch) {
    pipeline.producer_acquire();
    cuda::memcpy_async(fast_buffer() + 4 * batch, source() + 4 * (batches + batch), cuda::aligned_size_t<4>(4),
                       pipeline);
    pipeline.producer_commit();
  }
  cuda::pipeline_consumer_wait_prior<Prior>(pipeline);
  ROLLED for (unsigned batch = 0; batch < batches; ++batch) {
    if (batch >= 2) {
      pipeline.consumer_wait();
    }
    check_copy(fast_buffer() + 4 * batch, 4 * (batches + batch), 4);
    pipeline.consumer_release();
  }
}

int main(int, char**) {
  auto pipeline = cuda::make_pipeline();
  leaves_newest<0>(pipeline);
  leaves_newest<1>(pipeline);
  leaves_newest<8>(pipeline);
  leaves_newest<12>(pipeline);
  return verdict();
}
