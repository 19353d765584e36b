// The pull of every body on every other: floating-point arithmetic on tiles of shared memory.
#include <cmath>
#include "measure.h"

constexpr int threads = 128, sources = 2048;

__host__ __device__ void pull(float4 body, float4 other, float3& force) {
  const float x = other.x - body.x, y = other.y - body.y, z = other.z - body.z;
  const float nearness = rsqrtf(x * x + y * y + z * z + 0.01f), weight = other.w * nearness * nearness * nearness;
  force.x += x * weight, force.y += y * weight, force.z += z * weight;
}

__global__ void attract(const float4* bodies, float3* forces) {
  __shared__ float4 others[threads];
  const float4 body = bodies[thread_in_grid()];
  float3 force{};
  for (int start = 0; start < sources; start += threads) {
    others[threadIdx.x] = bodies[start + threadIdx.x];
    __syncthreads();
    for (const float4& other : others) pull(body, other, force);
    __syncthreads();
  }
  forces[thread_in_grid()] = force;
}

int main() {
  const int count = sources * scale();
  std::mt19937 random(1);
  const auto coordinate = [&] { return random() % 1000 / 100.0f; };
  std::vector<float4> bodies(count);
  for (float4& body : bodies) body = {coordinate(), coordinate(), coordinate(), coordinate()};
  float4* input = to_device(bodies);
  float3* forces = to_device(std::vector<float3>(count));
  measure(28 * count, [&] { attract<<<count / threads, threads>>>(input, forces); });
  const auto found = to_host(forces, count);
  for (int i = 0; i < count; ++i) {
    float3 force{};
    for (int other = 0; other < sources; ++other) pull(bodies[i], bodies[other], force);
    if (!(std::hypot(found[i].x - force.x, found[i].y - force.y, found[i].z - force.z) < 0.1f)) return 1;
  }
}
