// An attribute that the emulator does not know must not read as 0, or a test that it guards would skip and pass.
// HARNESS: none
// REQUIRES: emulator

int main() {
  int supported = 0;
  cudaDeviceGetAttribute(&supported, cudaDeviceAttr(250), 0);
  return supported;
}
