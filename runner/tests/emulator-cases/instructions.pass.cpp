// Each PTX instruction gives the recorded digest over seeded inputs, edge cases among them. With an argument the program
// prints every result, to compare a GPU and the emulator by diff.
// HARNESS: none
// REQUIRES: nvcc
// UNSUPPORTED: pre-sm-90

#include <stdio.h>

#include "random.h"

constexpr int samples = 1024;

struct Sample {
  u64 a, b, c, result;
};

// A row reads a, b and c: as they are (32 bits), with `w` (64 bits) or with `h` (16 bits). It writes d, dw, dh, p or q.
__global__ void execute(int row, Sample* all) {
  Sample& s = all[threadIdx.x + blockIdx.x * blockDim.x];
#define ROW(digest, text)                                                                                          \
  if (row-- == 0)                                                                                                  \
    asm("{ .reg .b64 aw, bw, cw, dw, t; .reg .b32 a, b, c, d, u; .reg .b16 ah, bh, ch, dh; .reg .pred p, q, r;"    \
        "mov.b64 aw, %1; mov.b64 bw, %2; mov.b64 cw, %3; cvt.u32.u64 a, aw; cvt.u32.u64 b, bw; cvt.u32.u64 c, cw;" \
        "cvt.u16.u32 ah, a; cvt.u16.u32 bh, b; cvt.u16.u32 ch, c; setp.lt.s32 r, c, 0;"                            \
        "mov.b64 dw, 0; mov.b32 d, 0; mov.b16 dh, 0; mov.pred p, 0; mov.pred q, 0;" text                           \
        ";"                                                                                                        \
        "cvt.u32.u16 u, dh; xor.b32 d, d, u; @p xor.b32 d, d, 1; @q xor.b32 d, d, 2; cvt.u64.u32 t, d;"            \
        "xor.b64 %0, dw, t; }"                                                                                     \
        : "=l"(s.result)                                                                                           \
        : "l"(s.a), "l"(s.b), "l"(s.c));
#include "instructions.inc"
#undef ROW
}

const struct {
  unsigned digest;
  const char* text;
} rows[] = {
#define ROW(digest, text) {digest, text},
#include "instructions.inc"
};

u64 operand(Random& random) {
  const u64 doubles[] = {0,
                         1,
                         0x000fffffffffffff,
                         0x0010000000000000,
                         0x3fe0000000000000,
                         0x3ff0000000000000,
                         0x4004000000000000,
                         0x43e0000000000000,
                         0x7fefffffffffffff,
                         0x7ff0000000000000,
                         0x7ff8000000000000,
                         0x7fffffffffffffff};
  const u64 singles[] = {0,          1,          0x007fffff, 0x00800000, 0x3f000000, 0x3f800000,
                         0x40200000, 0x4f000000, 0x477ff000, 0x7f7fffff, 0x7f800000, 0x7fffffff};
  const u64 halves[] = {0, 1, 0x03ff, 0x0400, 0x3800, 0x3c00, 0x3f80, 0x7bff, 0x7c00, 0x7f7f, 0x7f80, 0x7fff};
  const u64 bits = random(), first = random() % 12, second = random() % 12;
  switch (random() % 8) {
    case 0:
      return doubles[first] | (bits & 1ull << 63);
    case 1:
      return singles[first] | (bits & 0xffffffff80000000);
    case 2:
      return halves[first] | halves[second] << 16 | (bits & 0xffffffff80008000);
    case 3:
      return bits % 80 - 8;
    case 4:
    case 5:  // Of moderate size in every format.
      return (bits & 0x81ffffff87ff87ff) | 0x4000000040004000;
    default:
      return bits;
  }
}

int main(int argc, char**) {
  Sample* all;
  if (cudaMallocManaged(&all, samples * sizeof(Sample)) != cudaSuccess) return 1;
  Random random{1};
  for (int i = 0; i < samples; ++i) all[i] = {operand(random), operand(random), operand(random), 0};

  int row = 0, wrong = 0;
  for (const auto& expected : rows) {
    execute<<<samples / 128, 128>>>(row++, all);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    u64 digest = 0;
    for (int i = 0; i < samples; ++i) {
      digest = Random{digest ^ all[i].result}();
      if (argc > 1) printf("%s: %llx %llx %llx -> %llx\n", expected.text, all[i].a, all[i].b, all[i].c, all[i].result);
    }
    if (unsigned(digest) != expected.digest) {
      printf("ROW(0x%08x, \"%s\")\n", unsigned(digest), expected.text);
      wrong = 1;
    }
  }
  return wrong;
}
