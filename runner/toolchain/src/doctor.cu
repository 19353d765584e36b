// What `cudatest toolchain doctor` builds and runs.
#include <cuda/std/type_traits>
#include <memory>
#include <string>

__global__ void store(int* result) { *result = cuda::std::is_integral<int>::value; }

int main() {
  std::shared_ptr<std::string> name = std::make_shared<std::string>(cudaGetErrorName(cudaSuccess));
  return name->empty();
}
