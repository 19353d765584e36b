// Pools count their memory, virtual memory keeps its contents, and contexts take what they own with them.
// HARNESS: none
// REQUIRES: emulator

#include "expect.h"

constexpr size_t mebibyte = 1 << 20;

__device__ int variables[2] = {5};

__global__ void __launch_bounds__(96) set(int* word, int value) { *word = value; }

int read_word(const void* address) {
  int found = -1;
  OK(cudaMemcpy(&found, address, sizeof found, cudaMemcpyDeviceToHost));
  return found;
}

size_t bytes(cudaMemPool_t pool, cudaMemPoolAttr attribute) {
  size_t value = 1;
  OK(cudaMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

void pools() {
  cudaMemPoolProps properties = {cudaMemAllocationTypePinned, cudaMemHandleTypeNone, {cudaMemLocationTypeDevice}};
  properties.maxSize = 32 * mebibyte;
  cudaMemPool_t pool;
  OK(cudaMemPoolCreate(&pool, &properties));
  OK(cudaDeviceSetMemPool(0, pool));
  void *first, *second;
  OK(cudaMallocAsync(&first, 20 * mebibyte, 0));
  EXPECT(cudaMallocAsync(&second, 20 * mebibyte, 0), cudaErrorMemoryAllocation);
  OK(cudaFreeAsync(first, 0));
  EXPECT(cudaFreeAsync(first, 0), cudaErrorInvalidValue);
  OK(cudaMallocAsync(&second, 16 * mebibyte, 0));
  EXPECT(bytes(pool, cudaMemPoolAttrUsedMemCurrent), 16 * mebibyte);
  EXPECT(bytes(pool, cudaMemPoolAttrUsedMemHigh), 20 * mebibyte);
  OK(cudaFree(second));
  EXPECT(bytes(pool, cudaMemPoolAttrReservedMemCurrent), 0);

  size_t mark = 1;
  EXPECT(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &mark), cudaErrorInvalidValue);
  mark = 0;
  OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrUsedMemHigh, &mark));
  EXPECT(bytes(pool, cudaMemPoolAttrUsedMemHigh), 0);
}

void virtual_memory() {
  const CUmemAllocationProp properties = {CU_MEM_ALLOCATION_TYPE_PINNED, {}, {CU_MEM_LOCATION_TYPE_DEVICE}};
  const CUmemAccessDesc access = {properties.location, CU_MEM_ACCESS_FLAGS_PROT_READWRITE};
  size_t size;
  CUdeviceptr start;
  CUmemGenericAllocationHandle pieces[2];
  OK(DRIVER(cuMemGetAllocationGranularity)(&size, &properties, CU_MEM_ALLOC_GRANULARITY_MINIMUM));
  OK(DRIVER(cuMemAddressReserve)(&start, 2 * size, 0, 0, 0));
  for (int i = 0; i < 2; ++i) {
    OK(DRIVER(cuMemCreate)(&pieces[i], size, &properties, 0));
    OK(DRIVER(cuMemMap)(start + i * size, size, 0, pieces[i], 0));
  }
  EXPECT(DRIVER(cuMemMap)(start, size, 0, pieces[1], 0), CUDA_ERROR_INVALID_VALUE);
  EXPECT(cudaMemset((void*)start, 0, 4), cudaErrorInvalidValue);
  OK(DRIVER(cuMemSetAccess)(start, 2 * size, &access, 1));
  OK(cudaMemset((void*)(start + size - 4), 0, 8));
  set<<<1, 1>>>((int*)(start + size), 7);
  EXPECT(cudaFree((void*)start), cudaErrorInvalidValue);

  OK(DRIVER(cuMemUnmap)(start, 2 * size));
  OK(DRIVER(cuMemMap)(start, size, 0, pieces[1], 0));
  OK(DRIVER(cuMemSetAccess)(start, size, &access, 1));
  EXPECT(read_word((void*)start), 7);
  EXPECT(cudaMemset((void*)(start + size), 0, 4), cudaErrorInvalidValue);
  EXPECT(DRIVER(cuMemAddressFree)(start, 2 * size), CUDA_ERROR_INVALID_VALUE);
}

void kernels() {
  CUfunction function;
  int *word, grid, block;
  OK(cudaGetFuncBySymbol(&function, (void*)set));
  OK(DRIVER(cuOccupancyMaxPotentialBlockSize)(&grid, &block, function, nullptr, 0, 0));
  // Blocks of 64 threads fill a multiprocessor, and those of 96 leave some of it over.
  EXPECT(block, 64);

  OK(cudaMalloc(&word, sizeof(int)));
  struct {
    int* word;
    int value;
  } packed = {word, 8};
  size_t size = sizeof packed;
  void* extra[] = {CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_END};
  OK(DRIVER(cuLaunchKernel)(function, 1, 1, 1, 1, 1, 1, 0, 0, nullptr, extra));
  EXPECT(read_word(word), 8);
}

void green_contexts() {
  CUdevResource whole, part, rest;
  CUdevResourceDesc descriptor;
  CUgreenCtx green, found;
  CUstream stream;
  unsigned parts = 1;
  OK(DRIVER(cuDeviceGetDevResource)(0, &whole, CU_DEV_RESOURCE_TYPE_SM));
  OK(DRIVER(cuDevSmResourceSplitByCount)(&part, &parts, &whole, &rest, 0, 3));
  EXPECT(part.sm.smCount + rest.sm.smCount, whole.sm.smCount);
  OK(DRIVER(cuDevResourceGenerateDesc)(&descriptor, &part, 1));
  OK(DRIVER(cuGreenCtxCreate)(&green, descriptor, 0, CU_GREEN_CTX_DEFAULT_STREAM));
  OK(DRIVER(cuGreenCtxGetDevResource)(green, &rest, CU_DEV_RESOURCE_TYPE_SM));
  EXPECT(rest.sm.smCount, 3);
  EXPECT(DRIVER(cuGreenCtxStreamCreate)(&stream, green, 0, 0), CUDA_ERROR_INVALID_VALUE);
  OK(DRIVER(cuGreenCtxStreamCreate)(&stream, green, CU_STREAM_NON_BLOCKING, 0));
  OK(DRIVER(cuStreamGetGreenCtx)(stream, &found));
  EXPECT(found == green, true);
  OK(DRIVER(cuGreenCtxDestroy)(green));
}

void contexts() {
  CUcontext primary, created, found;
  int *kept, *lost;
  cudaStream_t stream;
  OK(cudaMalloc(&kept, 4));
  OK(DRIVER(cuCtxGetCurrent)(&primary));
  OK(reinterpret_cast<decltype(&cuCtxCreate)>(driver_function("cuCtxCreate", 13000))(&created, nullptr, 0, 0));
  OK(cudaMalloc(&lost, 4));
  OK(cudaStreamCreate(&stream));
  OK(DRIVER(cuStreamGetCtx)(stream, &found));
  EXPECT(found == created && found != primary, true);
  OK(DRIVER(cuCtxDestroy)(created));
  OK(DRIVER(cuCtxGetCurrent)(&found));
  EXPECT(found == primary, true);
  EXPECT(cudaMemset(lost, 0, 4), cudaErrorInvalidValue);
  EXPECT(cudaStreamQuery(stream), cudaErrorInvalidResourceHandle);
  OK(cudaMemset(kept, 0, 4));

  int values[] = {6, 7};
  OK(cudaMemcpyToSymbol(variables, values, sizeof values));
  cudaGetLastError();
  OK(cudaDeviceReset());
  OK(cudaMemcpyFromSymbol(values, variables, sizeof values));
  EXPECT(values[0] == 5 && values[1] == 0, true);
  EXPECT(cudaMemset(kept, 0, 4), cudaErrorInvalidValue);
}

int main() {
  pools();
  virtual_memory();
  kernels();
  green_contexts();
  contexts();
  return verdict();
}
