#ifndef RANDOM_H
#define RANDOM_H

using u64 = unsigned long long;

// SplitMix64.
struct Random {
  u64 state;

  __host__ __device__ u64 operator()() {
    u64 mixed = state += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
    return mixed ^ mixed >> 31;
  }
};

#endif
