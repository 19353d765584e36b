// Products of matrices by wmma and mma, against plain loops, and the moves of ldmatrix, stmatrix and movmatrix.
// The places of mma's elements are written out as the PTX ISA gives them for each shape.
// HARNESS: none
// REQUIRES: nvcc
// UNSUPPORTED: pre-sm-90

#include <assert.h>
#include <cuda_bf16.h>
#include <mma.h>

using namespace nvcuda::wmma;

__device__ int left(int row, int k) { return (3 * row + 5 * k + row * k) % 7 - 3; }
__device__ int right(int k, int column) { return (2 * k + 7 * column + k * column) % 5 - 2; }
__device__ int addend(int row, int column) { return 3 * row - column; }

__device__ int expected(int row, int column, int depth) {
  int sum = addend(row, column);
  for (int k = 0; k < depth; ++k) sum += left(row, k) * right(k, column);
  return sum;
}

constexpr int stride = 48;

__device__ int at(bool by_rows, int row, int column) { return by_rows ? row * stride + column : column * stride + row; }

// A and C lie by rows and B by columns, or the other way round.
template <int m, int n, int k, class In, class Out, bool by_rows, class Element = In>
__global__ void with_wmma() {
  __shared__ __align__(32) In a[32 * stride], b[32 * stride];
  __shared__ __align__(32) Out c[32 * stride];
  const int lane = threadIdx.x;
  for (int i = 0; i < 32; ++i) {
    a[at(by_rows, lane, i)] = In(left(lane, i));
    b[at(!by_rows, lane, i)] = In(right(lane, i));
    c[at(by_rows, lane, i)] = Out(addend(lane, i));
  }
  __syncwarp();
  fragment<matrix_a, m, n, k, Element, std::conditional_t<by_rows, row_major, col_major>> first;
  fragment<matrix_b, m, n, k, Element, std::conditional_t<by_rows, col_major, row_major>> second;
  fragment<accumulator, m, n, k, Out> sum;
  load_matrix_sync(first, a, stride);
  load_matrix_sync(second, b, stride);
  load_matrix_sync(sum, c, stride, by_rows ? mem_row_major : mem_col_major);
  mma_sync(sum, first, second, sum);
  __syncwarp();
  store_matrix_sync(c, sum, stride, by_rows ? mem_col_major : mem_row_major);
  __syncwarp();
  for (int i = lane; i < m * n; i += 32) assert(int(c[at(!by_rows, i / n, i % n)]) == expected(i / n, i % n, k));
}

template <class Sum>
__device__ void check_sums(const Sum (&sums)[4], int depth) {
  for (int i = 0; i < 4; ++i)
    assert(sums[i] == expected(threadIdx.x / 4 + 8 * (i / 2), threadIdx.x % 4 * 2 + i % 2, depth));
}

__global__ void with_mma() {
  const int group = threadIdx.x / 4, member = threadIdx.x % 4;
  float sums[4], more_sums[4];
  int whole_sums[4];
  for (int i = 0; i < 4; ++i) sums[i] = more_sums[i] = whole_sums[i] = addend(group + 8 * (i / 2), member * 2 + i % 2);
  unsigned a[4], b[2];

  __half halves[12];
  for (int i = 0; i < 8; ++i) halves[i] = left(group + (i & 2 ? 8 : 0), member * 2 + i % 2 + (i >= 4 ? 8 : 0));
  for (int i = 0; i < 4; ++i) halves[8 + i] = right(member * 2 + i % 2 + (i >= 2 ? 8 : 0), group);
  memcpy(a, halves, 16), memcpy(b, halves + 8, 8);
#define MMA(form, type, sums)                                                                     \
  asm("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : type(sums[0]), type(sums[1]), type(sums[2]), type(sums[3])                                \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]))
  MMA("m16n8k16.row.col.f32.f16.f16.f32", "+f", sums);
  check_sums(sums, 16);

  for (int i = 0; i < 4; ++i) a[i] = __float_as_uint(left(group + (i % 2 ? 8 : 0), member + (i >= 2 ? 4 : 0)));
  for (int i = 0; i < 2; ++i) b[i] = __float_as_uint(right(member + 4 * i, group));
  MMA("m16n8k8.row.col.f32.tf32.tf32.f32", "+f", more_sums);
  check_sums(more_sums, 8);

  signed char bytes[24];
  for (int i = 0; i < 16; ++i) bytes[i] = left(group + (i & 4 ? 8 : 0), member * 4 + i % 4 + (i >= 8 ? 16 : 0));
  for (int i = 0; i < 8; ++i) bytes[16 + i] = right(member * 4 + i % 4 + (i >= 4 ? 16 : 0), group);
  memcpy(a, bytes, 16), memcpy(b, bytes + 16, 8);
  MMA("m16n8k32.row.col.s32.s8.s8.s32", "+r", whole_sums);
  check_sums(whole_sums, 32);

  a[0] = a[1] = a[2] = a[3] = b[0] = b[1] = ~0u;
  whole_sums[0] = INT_MAX - 1, whole_sums[1] = 0;
  MMA("m16n8k64.row.col.satfinite.s32.u4.u4.s32", "+r", whole_sums);
  assert(whole_sums[0] == INT_MAX && whole_sums[1] == 64 * 15 * 15);
}

__global__ void moves() {
  __shared__ __align__(16) unsigned short rows[32][8];
  const unsigned lane = threadIdx.x, row = __cvta_generic_to_shared(rows[lane]);
  for (int i = 0; i < 8; ++i) rows[lane][i] = 8 * lane + i;
  unsigned tiles[4], transposed, moved;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(tiles[0]), "=r"(tiles[1]), "=r"(tiles[2]), "=r"(tiles[3])
               : "r"(row)
               : "memory");
  for (int i = 0; i < 4; ++i) assert(tiles[i] == (64 * i + 2 * lane) * 0x10001 + 0x10000);
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.trans.shared.b16 {%0}, [%1];" : "=r"(transposed) : "r"(row) : "memory");
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(moved) : "r"(tiles[0]));
  assert(transposed == (lane % 4 * 16 + lane / 4) * 0x10001 + 0x80000 && moved == transposed);
  asm volatile("stmatrix.sync.aligned.m8n8.x2.trans.shared.b16 [%0], {%1, %2};" ::"r"(row), "r"(tiles[3]), "r"(tiles[2])
               : "memory");
  for (int i = 0; i < 8; ++i)
    assert(rows[lane][i] == (lane < 16 ? 64 * (3 - lane / 8) + 8 * i + lane % 8 : 8 * lane + i));
}

int main() {
  with_wmma<16, 16, 16, __half, float, true><<<1, 32>>>();
  with_wmma<32, 8, 16, __half, __half, false><<<1, 32>>>();
  with_wmma<8, 32, 16, __half, float, false><<<1, 32>>>();
  with_wmma<8, 32, 16, __nv_bfloat16, float, true><<<1, 32>>>();
  with_wmma<32, 8, 16, signed char, int, false><<<1, 32>>>();
  with_wmma<16, 16, 8, float, float, true, precision::tf32><<<1, 32>>>();
  with_wmma<8, 8, 4, double, double, false><<<1, 32>>>();
  with_mma<<<1, 32>>>();
  moves<<<1, 32>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}
