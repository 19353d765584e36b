// Cause: race. A fence at system scope does not make up for a store whose own scope leaves the host out.
// HARNESS: none
#include <cuda/atomic>

#ifdef FIXED
constexpr auto scope = cuda::thread_scope_system;
#else
constexpr auto scope = cuda::thread_scope_device;
#endif

struct Flags {
  int to_host = 0, to_device = 0, result = 0;
};
__device__ int data;

__global__ void relay(Flags* flags) {
  if (blockIdx.x == 0) {
    data = 42;
    __threadfence_system();
    cuda::atomic_ref<int, scope>(flags->to_host).store(1, cuda::memory_order_relaxed);
  } else {
    while (!cuda::atomic_ref<int>(flags->to_device).load(cuda::memory_order_relaxed)) {
    }
    cuda::atomic_thread_fence(cuda::memory_order_acquire);
    flags->result = data;
  }
}

int main() {
  void* memory;
  cudaMallocHost(&memory, sizeof(Flags));
  Flags* flags = new (memory) Flags;
  relay<<<2, 1>>>(flags);
  while (!__atomic_load_n(&flags->to_host, __ATOMIC_ACQUIRE)) {
  }
  __atomic_store_n(&flags->to_device, 1, __ATOMIC_RELEASE);
  cudaDeviceSynchronize();
  return flags->result != 42;
}
