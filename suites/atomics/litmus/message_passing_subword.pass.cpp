// [atomics.ref.ops]: an 8- or 16-bit flag orders the data before it as a whole word does.

// UNSUPPORTED: pre-libcudacxx-2.8
// LAUNCH: blocks=16 threads=256

#include <cuda/atomic>

#include "shapes.h"

int main(int, char**) {
  CONTROL(MessagePassing<device_wide, relaxed, relaxed, unsigned char>);
  CONTROL(MessagePassing<device_wide, relaxed, relaxed, short>);
  LITMUS(MessagePassing<block_wide, release, acquire, unsigned char>);
  LITMUS(MessagePassing<block_wide, release, acquire, short>);
  LITMUS(MessagePassing<device_wide, release, acquire, unsigned char>);
  LITMUS(MessagePassing<device_wide, release, acquire, short>);
  LITMUS(MessagePassing<system_wide, release, acquire, unsigned char>);
  LITMUS(MessagePassing<system_wide, release, acquire, short>);
  return verdict();
}
