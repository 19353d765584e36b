// PTX defines no atomics on a thread's stack, and on an H100 one of 128 bits returns a wrong value.
// REQUIRES: emulator && nvcc
// UNSUPPORTED: pre-sm-90

int main(int, char**) {
#ifdef __CUDA_ARCH__
  alignas(16) unsigned long long pair[2] = {};
  void* volatile generic = pair;
  asm volatile("{ .reg .b128 v; mov.b128 v, {%0, %0}; atom.exch.b128 v, [%0], v; }" ::"l"(generic) : "memory");
#endif
  return 0;
}
