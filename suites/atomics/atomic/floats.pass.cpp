// [atomics.types.float]: fetch_add and fetch_sub round and overflow as plain arithmetic does.

#include <cuda/atomic>

#include "sequential.h"

int main(int, char**) {
  check_model(SUBJECT(Arithmetic, cuda::std::atomic<float>));
  check_model(SUBJECT(Arithmetic, cuda::std::atomic<double>));
  check_model(SUBJECT(AddSub, cuda::atomic<float, block_wide>));
  check_model(SUBJECT(AddSub, cuda::atomic<double, block_wide>));
  return verdict();
}
