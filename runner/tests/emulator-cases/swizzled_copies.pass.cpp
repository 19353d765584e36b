// A tensor copy shuffles the 16-byte chunks of a tile, reaches both blocks of a cluster, and undoes that on its way back.
// HARNESS: none
// REQUIRES: nvcc
// UNSUPPORTED: pre-sm-90

#include <assert.h>
#include <cuda.h>

constexpr int rows = 16, columns = 32;

// The tile starts 128 bytes past the start of the pattern, and is copied back below the rows that it came from.
__global__ void __cluster_dims__(2) kernel(const __grid_constant__ CUtensorMap map, int chunks_in_row) {
  __shared__ __align__(1024) int4 room[8 + 8 * rows];
  __shared__ unsigned long long barrier;
  const unsigned tile = __cvta_generic_to_shared(room + 8), gate = __cvta_generic_to_shared(&barrier);
  asm volatile(
      "mbarrier.init.shared.b64 [%0], 1; mbarrier.arrive.expect_tx.shared.b64 _, [%0], %1; fence.proxy.async;"
      "barrier.cluster.arrive; barrier.cluster.wait;" ::"r"(gate),
      "r"(16 * chunks_in_row * rows)
      : "memory");
  if (blockIdx.x == 0)
    asm volatile(
        "cp.async.bulk.tensor.2d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
        " [%0], [%1, {0, 0}], [%2], 3;" ::"r"(tile),
        "l"(&map), "r"(gate)
        : "memory");
  asm volatile(
      "{ .reg .pred over; AGAIN: mbarrier.try_wait.parity.shared.b64 over, [%0], 0; @!over bra AGAIN; }" ::"r"(gate)
      : "memory");
  for (int chunk = 0; chunk < chunks_in_row * rows; ++chunk) {
    const int line = 1 + chunk / 8, place = chunk % 8 ^ line % chunks_in_row;
    assert(room[8 * line + place].x == chunk / chunks_in_row * columns + chunk % chunks_in_row * 4);
  }
  if (blockIdx.x == 1)
    asm volatile(
        "cp.async.bulk.tensor.2d.global.shared::cta.bulk_group [%0, {0, %1}], [%2];"
        "cp.async.bulk.commit_group; cp.async.bulk.wait_group 0;" ::"l"(&map),
        "r"(rows), "r"(tile)
        : "memory");
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

int main() {
  int* tensor;
  cudaMallocManaged(&tensor, 2 * rows * columns * sizeof(int));
  void* encode;
  assert(cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &encode, 12000, cudaEnableDefault) == cudaSuccess);
  for (auto swizzle : {CU_TENSOR_MAP_SWIZZLE_32B, CU_TENSOR_MAP_SWIZZLE_64B, CU_TENSOR_MAP_SWIZZLE_128B}) {
    for (int i = 0; i < 2 * rows * columns; ++i) tensor[i] = i;
    const unsigned width = 4 << swizzle, box[] = {width, rows}, steps[] = {1, 1};
    const cuuint64_t extents[] = {columns, 2 * rows}, strides[] = {columns * sizeof(int)};
    CUtensorMap map;
    assert(reinterpret_cast<decltype(&cuTensorMapEncodeTiled)>(encode)(
               &map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, tensor, extents, strides, box, steps,
               CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle, CU_TENSOR_MAP_L2_PROMOTION_NONE,
               CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE) == CUDA_SUCCESS);
    kernel<<<2, 1>>>(map, width / 4);
    assert(cudaDeviceSynchronize() == cudaSuccess);
    for (int i = 0; i < rows * columns; ++i)
      assert(tensor[rows * columns + i] == (i % columns < width ? i : rows * columns + i));
  }
}
