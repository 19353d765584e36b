// Each thread works on a word of its own through a volatile pointer, so that every access is strong.
#include "measure.h"

constexpr int threads = 256, rounds = 10'000;

__host__ __device__ void stir(volatile unsigned* word) {
  for (int round = 0; round < rounds; ++round) *word = *word * 69069 + round;
}

__global__ void stir_all(unsigned* words) { stir(&words[thread_in_grid()]); }

int main() {
  auto expected = random_words(threads * scale());
  unsigned* words = to_device(expected);
  measure(4 * expected.size(), [&] { stir_all<<<scale(), threads>>>(words); });
  for (unsigned& word : expected) stir(&word);
  return to_host(words, expected.size()) != expected;
}
