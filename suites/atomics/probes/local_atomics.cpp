// Compiles where the library supports atomics on a GPU thread's stack.
#include <cuda/std/version>

#if _LIBCUDACXX_CUDA_API_VERSION < 2008000 || defined(_LIBCUDACXX_ATOMIC_UNSAFE_AUTOMATIC_STORAGE) || \
    defined(_CCCL_ATOMIC_UNSAFE_AUTOMATIC_STORAGE)
#error "no atomics in local memory"
#endif

int main(int, char**) { return 0; }
