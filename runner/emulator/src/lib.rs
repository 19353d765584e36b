//! A PTX emulator that stands in for the CUDA runtime and driver.
