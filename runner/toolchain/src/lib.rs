//! Finds, installs and probes CUDA toolkits and host compilers for cudatest.
