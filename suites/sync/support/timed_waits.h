// The four timed waits of a barrier, which only block scope has.
#pragma once

#include "sync.h"

typedef cuda::barrier<block_wide> Barrier;

enum Form { token_for, token_until, parity_for, parity_until, form_count };

OUT_OF_LINE bool try_wait(Barrier& barrier, unsigned form, Barrier::arrival_token token, bool parity,
                          microseconds limit) {
  switch (form) {
    case token_for:
      return barrier.try_wait_for(cuda::std::move(token), limit);
    case token_until:
      return barrier.try_wait_until(cuda::std::move(token), Clock::now() + limit);
    case parity_for:
      return barrier.try_wait_parity_for(parity, limit);
    default:
      return barrier.try_wait_parity_until(parity, Clock::now() + limit);
  }
}
