// A call that the emulator lacks is neither a pass nor a failure.
// HARNESS: none
// REQUIRES: emulator

int main() {
  cudaIpcMemHandle_t handle;
  return cudaIpcGetMemHandle(&handle, nullptr);
}
