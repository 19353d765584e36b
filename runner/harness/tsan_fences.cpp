// Teaches ThreadSanitizer about fences. Its runtime ignores them, under gcc and clang, and so reports races in right
// code. The linker's --wrap sends the program's atomic operations here first.
//
// A fence is taken to pair with every earlier fence or operation of the opposite kind, whichever atomic carried the
// value. That is more order than C++ gives, so it can hide a race but never invents one. A program without fences is
// checked as before.
#include <stdint.h>

// Weak, so that a program still links when a later flag turns the sanitizer off again.
#define FROM_RUNTIME extern "C" __attribute__((weak))

FROM_RUNTIME void __tsan_acquire(void*);
FROM_RUNTIME void __tsan_release(void*);

namespace {
// The runtime keeps a clock for each of these addresses.
uint64_t release_fences;
uint64_t release_operations;

// gcc keeps flags of its own above the order.
int order_in(int argument) { return argument & 0xff; }

bool releases(int argument) { return order_in(argument) >= __ATOMIC_RELEASE; }

bool acquires(int argument) { return order_in(argument) != __ATOMIC_RELAXED && order_in(argument) != __ATOMIC_RELEASE; }

void before_write(int order) {
  if (releases(order)) {
    __tsan_release(&release_operations);
  }
}

template <class T>
T after_read(T result, int order, int failure_order = __ATOMIC_RELAXED) {
  if (acquires(order) || acquires(failure_order)) {
    __tsan_acquire(&release_fences);
  }
  return result;
}
}  // namespace

#define WRAP(Result, name, ...)                                \
  FROM_RUNTIME Result __real___tsan_atomic##name(__VA_ARGS__); \
  extern "C" Result __wrap___tsan_atomic##name(__VA_ARGS__)

WRAP(void, _thread_fence, int order) {
  if (releases(order)) {
    __tsan_release(&release_fences);
  }
  __real___tsan_atomic_thread_fence(order);
  if (acquires(order)) {
    __tsan_acquire(&release_fences);
    __tsan_acquire(&release_operations);
  }
}

#define WRAP_UPDATE(T, name)                                                   \
  WRAP(T, name, volatile T* place, T value, int order) {                       \
    before_write(order);                                                       \
    return after_read(__real___tsan_atomic##name(place, value, order), order); \
  }

#define WRAP_COMPARE(Result, T, Expected, name)                                                     \
  WRAP(Result, name, volatile T* place, Expected expected, T value, int order, int failure_order) { \
    before_write(order);                                                                            \
    const Result result = __real___tsan_atomic##name(place, expected, value, order, failure_order); \
    return after_read(result, order, failure_order);                                                \
  }

// runner/src/compile/tsan_fences.rs lists the same operations for the linker.
#define WRAP_WIDTH(T, bits)                                                    \
  WRAP(T, bits##_load, const volatile T* place, int order) {                   \
    return after_read(__real___tsan_atomic##bits##_load(place, order), order); \
  }                                                                            \
  WRAP(void, bits##_store, volatile T* place, T value, int order) {            \
    before_write(order);                                                       \
    __real___tsan_atomic##bits##_store(place, value, order);                   \
  }                                                                            \
  WRAP_UPDATE(T, bits##_exchange)                                              \
  WRAP_UPDATE(T, bits##_fetch_add)                                             \
  WRAP_UPDATE(T, bits##_fetch_sub)                                             \
  WRAP_UPDATE(T, bits##_fetch_and)                                             \
  WRAP_UPDATE(T, bits##_fetch_or)                                              \
  WRAP_UPDATE(T, bits##_fetch_xor)                                             \
  WRAP_UPDATE(T, bits##_fetch_nand)                                            \
  WRAP_COMPARE(int, T, T*, bits##_compare_exchange_strong)                     \
  WRAP_COMPARE(int, T, T*, bits##_compare_exchange_weak)                       \
  WRAP_COMPARE(T, T, T, bits##_compare_exchange_val)

WRAP_WIDTH(uint8_t, 8)
WRAP_WIDTH(uint16_t, 16)
WRAP_WIDTH(uint32_t, 32)
WRAP_WIDTH(uint64_t, 64)
WRAP_WIDTH(__uint128_t, 128)
