// libcu++ atomic_ref: a release without 8- and 16-bit support rejects such an object.

// REQUIRES: pre-libcudacxx-2.7

#include <cuda/atomic>

__global__ void use(unsigned char& byte) {
  cuda::std::atomic_ref<unsigned char>(byte).fetch_add(1);  // expected-error {{1 or 2 byte types}}
}
