// libcu++ thread scopes: device scope orders memory between the blocks of a cluster, and between clusters.

// UNSUPPORTED: pre-sm-90
// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

template <class Strong, class Weak>
HD void in_and_between_clusters(const char* name) {
  litmus<Weak>(name, true, within_group);
  litmus<Strong>(name, false, within_group);
  litmus<Weak>(name, true, across_groups);
  litmus<Strong>(name, false, across_groups);
}

template <template <thread_scope, memory_order, memory_order> class Shape, memory_order Write, memory_order Read>
HD void against_relaxed(const char* name) {
  in_and_between_clusters<Shape<device_wide, Write, Read>, Shape<device_wide, relaxed, relaxed>>(name);
}

int main(int, char**) {
#ifndef __CUDA_ARCH__
  cuda_cluster_size = 4;
#endif
  against_relaxed<WriteToReadCausality, release, acquire>("WRC");
  against_relaxed<ChainOfFlags, release, acquire>("ISA2");
  against_relaxed<ReadToWriteCausality, seq_cst, seq_cst>("RWC");
  in_and_between_clusters<TwoPlusTwoWrites<device_wide, seq_cst>, TwoPlusTwoWrites<device_wide, relaxed>>("2+2W");
  return verdict();
}
