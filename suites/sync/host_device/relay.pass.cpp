// libcu++ thread scopes: at system scope, each primitive orders a kernel's threads with a host thread. Data goes from
// one block to another only by way of the host, so device scope would leave a data race.

// UNSUPPORTED: nvrtc, pre-sm-70

#include "sync.h"
#include "runtime.h"

// Each signal is made with a count, given by one thread and taken by another.
template <class Barrier>
struct BarrierSignal {
  Barrier barrier{2};
  HD void give() { (void)barrier.arrive(); }
  HD void take() { barrier.arrive_and_wait(); }
};

template <class Latch>
struct LatchSignal {
  Latch latch{1};
  HD void give() { latch.count_down(); }
  HD void take() { latch.wait(); }
};

template <class Semaphore>
struct SemaphoreSignal {
  Semaphore semaphore{0};
  HD void give() { semaphore.release(); }
  HD void take() { semaphore.acquire(); }
};

template <class Signal>
struct Relay {
  Signal to_host, from_host;
  int written, read;
};

template <class Signal>
__global__ void writer_and_reader(Relay<Signal>* relay) {
  if (blockIdx.x == 0) {
    relay->written = 42;
    relay->to_host.give();
  } else {
    relay->from_host.take();
    relay->read = relay->written;
  }
}

template <class Signal>
void check_relay(const char* name) {
  printf("%s\n", name);
  Relay<Signal>* relay;
  CUDA(cudaMallocManaged(&relay, sizeof *relay));
  new (At{relay}) Relay<Signal>;
  relay->written = relay->read = 0;
  writer_and_reader<<<2, 1>>>(relay);
  CUDA(cudaGetLastError());
  relay->to_host.take();
  relay->from_host.give();
  CUDA(cudaDeviceSynchronize());
  CHECK_FOR(name, relay->read == 42);
  CUDA(cudaFree(relay));
}

#define CHECK_RELAY(...) check_relay<__VA_ARGS__>(#__VA_ARGS__)

// Both passes of the compiler must see this, or the kernels would not be instantiated.
void check_relays() {
  if (!has_concurrent_managed_access()) {
    decline("concurrentManagedAccess");
  }
  CHECK_RELAY(BarrierSignal<cuda::std::barrier<>>);
  CHECK_RELAY(BarrierSignal<cuda::barrier<system_wide, Nothing>>);
  CHECK_RELAY(LatchSignal<cuda::std::latch>);
  CHECK_RELAY(SemaphoreSignal<cuda::std::binary_semaphore>);
  CHECK_RELAY(SemaphoreSignal<cuda::std::counting_semaphore<>>);
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  check_relays();
#endif
  return verdict();
}
