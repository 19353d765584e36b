// Captured work runs only when its graph does, in the order of its streams and events. What would break that is refused.
// HARNESS: none
// REQUIRES: emulator

#include "expect.h"

__global__ void scale(int* word, int factor) { *word *= factor; }
__global__ void sum(int* words) { words[0] += words[1]; }

cudaStream_t origin, side;
cudaEvent_t event;
cudaGraph_t graph;

void begin(cudaStreamCaptureMode mode = cudaStreamCaptureModeGlobal) { OK(cudaStreamBeginCapture(origin, mode)); }

void order(cudaStream_t earlier, cudaStream_t later) {
  OK(cudaEventRecord(event, earlier));
  OK(cudaStreamWaitEvent(later, event));
}

void fork_and_join() {
  int input[] = {0, 0}, output = -1, *words;
  begin();
  OK(cudaMallocAsync(&words, sizeof input, origin));
  OK(cudaMemcpyAsync(words, input, sizeof input, cudaMemcpyHostToDevice, origin));
  order(origin, side);
  scale<<<1, 1, 0, origin>>>(words, 10);
  scale<<<1, 1, 0, side>>>(words + 1, 100);
  order(side, origin);

  cudaStreamCaptureStatus status;
  const cudaGraphNode_t* last;
  size_t count;
  OK(cudaStreamGetCaptureInfo(origin, &status, nullptr, nullptr, &last, nullptr, &count));
  EXPECT(status, cudaStreamCaptureStatusActive);
  EXPECT(count, 2);

  sum<<<1, 1, 0, origin>>>(words);
  OK(cudaMemcpyAsync(&output, words, sizeof output, cudaMemcpyDeviceToHost, origin));
  OK(cudaFreeAsync(words, origin));
  OK(cudaLaunchHostFunc(origin, [](void* word) { ++*static_cast<int*>(word); }, &output));
  OK(cudaStreamEndCapture(origin, &graph));
  OK(cudaDeviceSynchronize());
  EXPECT(output, -1);

  cudaGraphExec_t executable, second;
  OK(cudaGraphInstantiate(&executable, graph));
  EXPECT(cudaGraphInstantiate(&second, graph), cudaErrorInvalidValue);
  OK(cudaGraphDestroy(graph));
  for (int round = 1; round <= 2; ++round) {
    input[0] = input[1] = round;
    // The launches of one executable graph follow each other, whatever their streams.
    OK(cudaGraphLaunch(executable, origin));
    OK(cudaGraphLaunch(executable, side));
    OK(cudaStreamSynchronize(side));
    EXPECT(output, 110 * round + 1);
  }
}

void memory_that_outlives_the_launch() {
  int *word, found = -1;
  cudaGraphExec_t executable;
  begin();
  OK(cudaMallocAsync(&word, sizeof(int), origin));
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, word));
  EXPECT(attributes.type, cudaMemoryTypeDevice);
  OK(cudaMemsetAsync(word, 0, sizeof(int), origin));
  OK(cudaStreamEndCapture(origin, &graph));
  OK(cudaGraphInstantiate(&executable, graph));
  OK(cudaGraphLaunch(executable, origin));
  EXPECT(cudaGraphLaunch(executable, origin), cudaErrorInvalidValue);
  OK(cudaMemcpyAsync(&found, word, sizeof(int), cudaMemcpyDeviceToHost, origin));
  EXPECT(found, 0);
  OK(cudaFreeAsync(word, origin));
  OK(cudaGraphLaunch(executable, origin));
  OK(cudaFree(word));
}

// The call is refused during a capture, and spoils it.
#define SPOILS(call, error)                                                          \
  do {                                                                               \
    begin();                                                                         \
    EXPECT(call, error);                                                             \
    EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureInvalidated); \
    EXPECT(graph == nullptr, true);                                                  \
  } while (false)

void refusals() {
  int *word, *other;
  OK(cudaMalloc(&word, sizeof(int)));
  EXPECT(cudaStreamBeginCapture(0, cudaStreamCaptureModeGlobal), cudaErrorStreamCaptureUnsupported);
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorIllegalState);
  SPOILS(cudaStreamSynchronize(origin), cudaErrorStreamCaptureUnsupported);
  SPOILS(cudaDeviceSynchronize(), cudaErrorStreamCaptureUnsupported);
  SPOILS(cudaMalloc(&other, 4), cudaErrorStreamCaptureUnsupported);
  SPOILS(cudaMemset(word, 0, 4), cudaErrorStreamCaptureImplicit);
  SPOILS((cudaEventRecord(event, origin), cudaEventQuery(event)), cudaErrorCapturedEvent);
  SPOILS((cudaEventRecord(event, side), cudaStreamWaitEvent(origin, event)), cudaErrorStreamCaptureIsolation);

  begin(cudaStreamCaptureModeRelaxed);
  OK(cudaMalloc(&other, 4));
  order(origin, side);
  OK(cudaMemsetAsync(word, 0, 4, side));
  EXPECT(cudaStreamEndCapture(side, &graph), cudaErrorStreamCaptureUnmatched);
  EXPECT(cudaStreamEndCapture(origin, &graph), cudaErrorStreamCaptureUnjoined);
  OK(cudaStreamSynchronize(side));
}

int main() {
  OK(cudaStreamCreate(&origin));
  OK(cudaStreamCreate(&side));
  OK(cudaEventCreate(&event));
  fork_and_join();
  memory_that_outlives_the_launch();
  refusals();
  return verdict();
}
