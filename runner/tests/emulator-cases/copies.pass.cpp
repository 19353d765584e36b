// Copies and fills in two and three dimensions, and batches, touch the bytes that they name and no others.
// HARNESS: none
// REQUIRES: emulator

#include <string.h>

#include "expect.h"

constexpr int width = 5, height = 4, depth = 3;
using Box = unsigned char[depth][height][width];
Box source;

// Counts the bytes of the box that are not what `wanted` gives for their coordinates.
template <class Wanted>
int wrong_bytes(cudaPitchedPtr box, Wanted wanted) {
  Box found;
  OK(cudaMemcpy2D(found, width, box.ptr, box.pitch, width, height * depth, cudaMemcpyDeviceToHost));
  int wrong = 0;
  for (int z = 0; z < depth; ++z)
    for (int y = 0; y < height; ++y)
      for (int x = 0; x < width; ++x) wrong += found[z][y][x] != wanted(x, y, z);
  return wrong;
}

void boxes(cudaPitchedPtr box) {
  OK(cudaMemset3D(box, 200, {width, height, depth}));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = {source, width, width, height};
  copy.srcPos = {2, 0, 1};
  copy.dstPtr = box;
  copy.dstPos = {1, 2, 0};
  copy.extent = {3, 2, 2};
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3DAsync(&copy));
  OK(wrong_bytes(
      box, [](int x, int y, int z) { return x >= 1 && x < 4 && y >= 2 && z < 2 ? source[z + 1][y - 2][x + 1] : 200; }));

  copy.dstPos.z = 2;
  EXPECT(cudaMemcpy3D(&copy), cudaErrorInvalidValue);
  copy.dstPos = {0, 3, 0};
  EXPECT(cudaMemcpy3D(&copy), cudaErrorInvalidValue);
  EXPECT(cudaMemcpy2D(box.ptr, box.pitch, source, width - 1, width, 2, cudaMemcpyDefault), cudaErrorInvalidPitchValue);
  EXPECT(cudaMemset2D(box.ptr, box.pitch, 0, width, height * depth + 1), cudaErrorInvalidValue);
}

void planes_of_the_driver(cudaPitchedPtr box) {
  OK(cudaMemset2D(box.ptr, box.pitch, 200, width, height * depth));
  OK(DRIVER(cuMemsetD2D16)(CUdeviceptr(box.ptr), box.pitch, 0x0707, 2, 1));
  CUDA_MEMCPY2D copy = {};
  copy.srcMemoryType = CU_MEMORYTYPE_HOST;
  copy.srcHost = source;
  copy.srcPitch = width;
  copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
  copy.dstDevice = CUdeviceptr(box.ptr);
  copy.dstPitch = box.pitch;
  copy.dstY = height;
  copy.WidthInBytes = width;
  copy.Height = height;
  OK(DRIVER(cuMemcpy2D)(&copy));
  OK(wrong_bytes(box, [](int x, int y, int z) { return z == 1 ? source[0][y][x] : z + y == 0 && x < 4 ? 7 : 200; }));
}

// Rows that lie between each other's do not race.
void side_by_side(cudaPitchedPtr box) {
  cudaStream_t left, right;
  OK(cudaStreamCreate(&left));
  OK(cudaStreamCreate(&right));
  OK(cudaMemset2DAsync(box.ptr, box.pitch, 1, 3, height * depth, left));
  OK(cudaMemset2DAsync((char*)box.ptr + 3, box.pitch, 2, 2, height * depth, right));
  OK(wrong_bytes(box, [](int x, int, int) { return x < 3 ? 1 : 2; }));
}

void batches(cudaPitchedPtr box) {
  const cudaStream_t stream = cudaStreamPerThread;
  OK(cudaMemset3DAsync(box, 200, {width, height, depth}, stream));
  unsigned char fleeting[] = {9, 9};
  void* targets[] = {box.ptr, (char*)box.ptr + 3};
  const void* sources[] = {source, fleeting};
  size_t sizes[] = {3, 2}, firsts[] = {0, 1};
  cudaMemcpyAttributes attributes[] = {{cudaMemcpySrcAccessOrderStream}, {cudaMemcpySrcAccessOrderDuringApiCall}};
  OK(cudaMemcpyBatchAsync(targets, sources, sizes, 2, attributes, firsts, 2, stream));
  memset(fleeting, 0, sizeof fleeting);
  EXPECT(cudaMemcpyBatchAsync(targets, sources, sizes, 2, attributes, firsts, 2, 0), cudaErrorInvalidValue);
  EXPECT(cudaMemcpyBatchAsync(targets, sources, sizes, 2, attributes, firsts + 1, 1, stream), cudaErrorInvalidValue);

  cudaMemcpy3DBatchOp copy = {};
  copy.src.type = copy.dst.type = cudaMemcpyOperandTypePointer;
  copy.src.op.ptr = {source};
  copy.dst.op.ptr = {(char*)box.ptr + box.pitch * height, box.pitch};
  copy.extent = {width, height, 2};
  copy.srcAccessOrder = cudaMemcpySrcAccessOrderAny;
  OK(cudaMemcpy3DBatchAsync(1, &copy, 0, stream));
  OK(wrong_bytes(box, [](int x, int y, int z) { return z > 0 ? source[z - 1][y][x] : y > 0 ? 200 : x < 3 ? x : 9; }));
}

int main() {
  for (size_t i = 0; i < sizeof source; ++i) reinterpret_cast<unsigned char*>(source)[i] = i;
  cudaPitchedPtr box;
  OK(cudaMalloc3D(&box, {width, height, depth}));
  boxes(box);
  planes_of_the_driver(box);
  side_by_side(box);
  batches(box);
  return verdict();
}
