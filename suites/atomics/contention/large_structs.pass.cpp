// [atomics.types.operations]: a struct that is not lock-free is never torn, and loses no exchange.

// UNSUPPORTED: pre-sm-70
// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  const Subject subjects[] = {SUBJECT(Access, cuda::std::atomic<Wide<4>>),
                              SUBJECT(Access, volatile cuda::atomic<Wide<3>, block_wide>)};
  for (const Subject& subject : subjects) {
    contend(never_torn, subject);
    contend(tokens_conserved, subject);
    contend(one_winner, subject);
  }
  return verdict();
}
