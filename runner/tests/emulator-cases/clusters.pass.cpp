// Blocks of a cluster reach each other's shared memory, a bulk copy completes an mbarrier, and a grid meets.
// HARNESS: none
// REQUIRES: nvcc
// UNSUPPORTED: pre-sm-90

#include <assert.h>
#include <cooperative_groups.h>

__device__ __align__(16) int source[4] = {11, 12, 13, 14};

__global__ void __cluster_dims__(2, 2, 1) kernel(int* done) {
  extern __shared__ __align__(16) int copy[];
  __shared__ unsigned visits, owner;
  __shared__ unsigned long long barrier;
  const auto cluster = cooperative_groups::this_cluster();
  const unsigned rank = cluster.block_rank(), next = (rank + 1) % 4;
  const unsigned at = __cvta_generic_to_shared(&barrier);
  assert(rank == blockIdx.x % 2 + 2 * (blockIdx.y % 2));
  if (threadIdx.x == 0) {
    visits = 0;
    owner = rank;
    asm volatile("mbarrier.init.shared.b64 [%0], %1; fence.proxy.async;" ::"r"(at), "r"(blockDim.x) : "memory");
  }
  cluster.sync();
  assert(*cluster.map_shared_rank(&owner, next) == next);
  atomicAdd(cluster.map_shared_rank(&visits, next), rank);
  cluster.sync();
  assert(visits == blockDim.x * ((rank + 3) % 4));

  if (threadIdx.x == 5)
    asm volatile(
        "mbarrier.expect_tx.shared.b64 [%0], 16;"
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%1], [%2], 16, [%0];" ::"r"(at),
        "r"(unsigned(__cvta_generic_to_shared(copy))), "l"(source)
        : "memory");
  asm volatile(
      "{ .reg .pred over; .reg .b64 token; mbarrier.arrive.shared.b64 token, [%0];"
      "AGAIN: mbarrier.try_wait.shared.b64 over, [%0], token; @!over bra AGAIN; }" ::"r"(at)
      : "memory");
  assert(copy[threadIdx.x % 4] == 11 + threadIdx.x % 4);
  atomicAdd(done, 1);
}

__global__ void meet(int* done) {
  atomicAdd(done, 1);
  cooperative_groups::this_grid().sync();
  assert(*done == 3 * 40);
}

int main() {
  int* done;
  cudaMallocManaged(&done, sizeof(int));
  *done = 0;
  kernel<<<dim3(4, 2), 40, 16>>>(done);
  assert(cudaDeviceSynchronize() == cudaSuccess && *done == 8 * 40);
  *done = 0;
  void* arguments[] = {&done};
  assert(cudaLaunchCooperativeKernel((void*)meet, 3, 40, arguments) == cudaSuccess);
  return cudaDeviceSynchronize();
}
