// Compiled first in each configuration. If this fails, no rejection there can be trusted.
#include <cuda/std/cstddef>

int main(int, char**) { return 0; }
