// libcu++ atomic_ref: the object is at most 16 bytes.

// KNOWN-DEFECT: oversize-ref-accepted compile !pre-libcudacxx-2.5 && pre-libcudacxx-3.4

#include <cuda/atomic>

struct Triple {
  long long part[3];
};

__global__ void use(Triple& object) {
  cuda::atomic_ref<Triple> ref(object);  // expected-error {{larger than 8 bytes}}
}
