// Calls that NVIDIA documents as errors are refused, and their nearest valid forms are not.
// HARNESS: none
// REQUIRES: emulator

#include "expect.h"

__device__ int variable;

__global__ void idle() {}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  EXPECT(cudaDeviceGetAttribute(&value, which, 0), cudaSuccess);
  return value;
}

// cudatest sets up the runtime before main, so this has to run earlier.
__attribute__((constructor)) void driver_before_the_runtime() {
  CUdeviceptr address;
  EXPECT(DRIVER(cuMemAlloc)(&address, 4), CUDA_ERROR_NOT_INITIALIZED);
  EXPECT(DRIVER(cuInit)(0), CUDA_SUCCESS);
  EXPECT(DRIVER(cuMemAlloc)(&address, 4), CUDA_ERROR_INVALID_CONTEXT);

  // Asking for a function that the emulator lacks is no gap.
  EXPECT(driver_function("cuArrayCreate") != nullptr, true);
  EXPECT(driver_function("cuNoSuchFunction") == nullptr, true);
  const char* name;
  EXPECT(DRIVER(cuGetErrorName)(CUresult(cudaErrorInvalidConfiguration), &name), CUDA_ERROR_INVALID_VALUE);
}

void allocations() {
  void* pointer;
  CUdeviceptr address;
  size_t pitch;
  EXPECT(cudaMalloc(&pointer, 0), cudaSuccess);
  EXPECT(cudaMallocManaged(&pointer, 0), cudaErrorInvalidValue);
  EXPECT(cudaMallocManaged(&pointer, 4, 0), cudaErrorInvalidValue);
  EXPECT(cudaHostAlloc(&pointer, 4, 0x100), cudaErrorInvalidValue);
  EXPECT(cudaHostUnregister(&pitch), cudaErrorHostMemoryNotRegistered);
  EXPECT(DRIVER(cuMemAlloc)(&address, 0), CUDA_ERROR_INVALID_VALUE);
  EXPECT(DRIVER(cuMemAllocManaged)(&address, 0, CU_MEM_ATTACH_GLOBAL), CUDA_ERROR_INVALID_VALUE);
  EXPECT(DRIVER(cuMemAllocPitch)(&address, &pitch, 64, 2, 3), CUDA_ERROR_INVALID_VALUE);
}

void copies() {
  int host = 0, *device, *pinned;
  EXPECT(cudaMalloc(&device, 4), cudaSuccess);
  EXPECT(cudaMallocHost(&pinned, 4), cudaSuccess);
  EXPECT(cudaMemcpy(device, &host, 4, cudaMemcpyDefault), cudaSuccess);
  EXPECT(cudaMemcpy(pinned, device, 4, cudaMemcpyDeviceToDevice), cudaSuccess);
  EXPECT(cudaMemcpy(device, &host, 4, cudaMemcpyKind(99)), cudaErrorInvalidMemcpyDirection);
  EXPECT(cudaMemcpy(device, &host, 4, cudaMemcpyDeviceToHost), cudaErrorInvalidValue);
  EXPECT(cudaMemcpyAsync(&host, device, 4, cudaMemcpyHostToDevice), cudaErrorInvalidValue);
  EXPECT(cudaMemcpyToSymbol(variable, &host, 4), cudaSuccess);
  EXPECT(cudaMemcpyToSymbol(variable, &host, 4, 0, cudaMemcpyDeviceToHost), cudaErrorInvalidMemcpyDirection);
  EXPECT(DRIVER(cuMemcpyDtoH)(device, CUdeviceptr(&host), 4), CUDA_ERROR_INVALID_VALUE);
}

void pools_and_streams() {
  cudaMemPool_t pool;
  EXPECT(cudaDeviceGetDefaultMemPool(&pool, 0), cudaSuccess);
  EXPECT(cudaMemPoolDestroy(pool), cudaErrorInvalidValue);
  cudaMemPoolProps properties = {};
  EXPECT(cudaMemPoolCreate(&pool, &properties), cudaErrorInvalidValue);
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location.type = cudaMemLocationTypeDevice;
  EXPECT(cudaMemPoolCreate(&pool, &properties), cudaSuccess);

  cudaStream_t stream;
  void *survivor, *pointer;
  EXPECT(cudaStreamCreateWithFlags(&stream, 0x100), cudaErrorInvalidValue);
  EXPECT(cudaStreamCreate(&stream), cudaSuccess);
  EXPECT(cudaMallocFromPoolAsync(&survivor, 4, pool, stream), cudaSuccess);
  EXPECT(cudaMemPoolDestroy(pool), cudaSuccess);
  EXPECT(cudaMallocFromPoolAsync(&pointer, 4, pool, stream), cudaErrorInvalidValue);
  EXPECT(cudaFreeAsync(survivor, stream), cudaSuccess);
  EXPECT(cudaStreamDestroy(stream), cudaSuccess);
  EXPECT(cudaMallocAsync(&pointer, 4, stream), cudaErrorInvalidResourceHandle);

  cudaEvent_t event;
  EXPECT(cudaEventCreateWithFlags(&event, cudaEventInterprocess), cudaErrorInvalidValue);
}

void launches() {
  int each = 0;
  EXPECT(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, idle, 256, 0), cudaSuccess);
  const int resident = each * attribute(cudaDevAttrMultiProcessorCount);
  EXPECT(cudaLaunchCooperativeKernel((void*)idle, resident, 256, nullptr), cudaSuccess);
  EXPECT(cudaLaunchCooperativeKernel((void*)idle, resident + 1, 256, nullptr), cudaErrorCooperativeLaunchTooLarge);
  EXPECT(cudaFuncSetAttribute(idle, cudaFuncAttributePreferredSharedMemoryCarveout, 101), cudaErrorInvalidValue);

  CUmodule module;
  CUfunction kernel;
  const char* ptx = ".version 8.0\n.target sm_50\n.address_size 64\n.visible .entry idle() { ret; }";
  EXPECT(DRIVER(cuModuleLoadData)(&module, ptx), CUDA_SUCCESS);
  EXPECT(DRIVER(cuModuleGetFunction)(&kernel, module, "idle"), CUDA_SUCCESS);
  CUlaunchConfig config = {1, 1, 1, 2048, 1, 1};
  EXPECT(DRIVER(cuLaunchKernelEx)(&config, kernel, nullptr, nullptr), CUDA_ERROR_INVALID_VALUE);
  config.blockDimX = 1;
  EXPECT(DRIVER(cuLaunchKernelEx)(&config, kernel, nullptr, nullptr), CUDA_SUCCESS);
  EXPECT(cudaDeviceSynchronize(), cudaSuccess);
  EXPECT(DRIVER(cuModuleUnload)(module), CUDA_SUCCESS);
  EXPECT(DRIVER(cuLaunchKernelEx)(&config, kernel, nullptr, nullptr), CUDA_ERROR_INVALID_HANDLE);
}

CUresult encode_ints(cuuint64_t row_stride, cuuint32_t tile_width, cuuint32_t tile_height) {
  void* tensor;
  EXPECT(cudaMalloc(&tensor, 64), cudaSuccess);
  alignas(64) CUtensorMap map;
  const cuuint64_t extents[] = {4, 2};
  const cuuint32_t tile[] = {tile_width, tile_height}, steps[] = {1, 1};
  return DRIVER(cuTensorMapEncodeTiled)(&map, CU_TENSOR_MAP_DATA_TYPE_INT32, 2, tensor, extents, &row_stride, tile,
                                        steps, CU_TENSOR_MAP_INTERLEAVE_NONE, CU_TENSOR_MAP_SWIZZLE_NONE,
                                        CU_TENSOR_MAP_L2_PROMOTION_NONE, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
}

void tensor_maps() {
  if (attribute(cudaDevAttrComputeCapabilityMajor) < 9) return EXPECT(encode_ints(16, 4, 1), CUDA_ERROR_NOT_SUPPORTED);
  EXPECT(encode_ints(16, 4, 256), CUDA_SUCCESS);
  EXPECT(encode_ints(20, 4, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT(encode_ints(16, 4, 257), CUDA_ERROR_INVALID_VALUE);
  EXPECT(encode_ints(16, 3, 1), CUDA_ERROR_INVALID_VALUE);
}

void attributes() {
  int value;
  EXPECT(cudaDeviceGetAttribute(&value, cudaDeviceAttr(9999), 0), cudaErrorInvalidValue);
  EXPECT(attribute(cudaDevAttrIpcEventSupport), 1);
  cudaDeviceProp properties;
  EXPECT(cudaGetDeviceProperties(&properties, 0), cudaSuccess);
  EXPECT(properties.maxTexture2D[1], attribute(cudaDevAttrMaxTexture2DHeight));
  EXPECT(properties.maxSurfaceCubemapLayered[1], attribute(cudaDevAttrMaxSurfaceCubemapLayeredLayers));
  EXPECT(properties.ipcEventSupported, 1);
}

int main() {
  allocations();
  copies();
  pools_and_streams();
  launches();
  tensor_maps();
  attributes();
  return verdict();
}
