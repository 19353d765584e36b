// [atomics.order]: concurrent fetch_add and fetch_sub, on integers, pointers and floats, each return a different
// value, and none is lost.

// LAUNCH: blocks=4 threads=64

#include <cuda/atomic>

#include "contend.h"
#include "scenarios.h"

int main(int, char**) {
  contend(unique_tickets, SUBJECT(AddSub, cuda::atomic<int, block_wide>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::atomic_ref<unsigned long, device_wide>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::std::atomic<unsigned>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::std::atomic<signed char>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::std::atomic<Bytes<12>*>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::atomic<float, block_wide>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::atomic_ref<double, device_wide>));
  contend(unique_tickets, SUBJECT(AddSub, cuda::std::atomic<float>));
  return verdict();
}
