// libcu++ barrier: at thread scope one thread makes all the arrivals, and a copy that is bound to the barrier has ended
// with the phase.

// UNSUPPORTED: pre-sm-70

#include "sync.h"
#include "copies.h"

// clang 19 crashes on the barrier's shared-memory branch if it knows that the address is global.
#if defined(__clang__) && !defined(__NVCC__)
__noinline__
#endif
    HD void
    serves_one_thread(unsigned char* memory) {
  typedef cuda::barrier<thread_wide> Barrier;
  Barrier* const barrier = reinterpret_cast<Barrier*>(memory);
  init(barrier, 3);
  (void)barrier->arrive(2);
  barrier->arrive_and_wait();
  barrier->arrive_and_drop();
  barrier->wait(barrier->arrive(2));
  (void)barrier->arrive();
  cuda::memcpy_async(fast_buffer(), source() + 16, cuda::aligned_size_t<16>(32), *barrier);
  barrier->arrive_and_wait();
  check_copy(fast_buffer(), 16, 32);
  fill(fast_buffer(), 32, 0);
  barrier->~Barrier();
}

int main(int, char**) {
  serves_one_thread(arena());
#ifdef __CUDA_ARCH__
  serves_one_thread(shared_arena());
#endif
  return verdict();
}
