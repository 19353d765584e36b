// [atomics.alias], [atomics.order]: <cuda/std/atomic> alone declares the type aliases and six distinct orders.

#include <cuda/std/atomic>
#include <cuda/std/cstdint>
#include <cuda/std/type_traits>

namespace lib = cuda::std;

#define ALIAS(name, ...) static_assert(lib::is_same<lib::atomic_##name, lib::atomic<__VA_ARGS__>>::value, #name)
#define NAMED(name) ALIAS(name, lib::name)
#define SIZED(bits)            \
  NAMED(int##bits##_t);        \
  NAMED(uint##bits##_t);       \
  NAMED(int_least##bits##_t);  \
  NAMED(uint_least##bits##_t); \
  NAMED(int_fast##bits##_t);   \
  NAMED(uint_fast##bits##_t)

ALIAS(bool, bool);
ALIAS(char, char);
ALIAS(schar, signed char);
ALIAS(uchar, unsigned char);
ALIAS(short, short);
ALIAS(ushort, unsigned short);
ALIAS(int, int);
ALIAS(uint, unsigned);
ALIAS(long, long);
ALIAS(ulong, unsigned long);
ALIAS(llong, long long);
ALIAS(ullong, unsigned long long);
ALIAS(char16_t, char16_t);
ALIAS(char32_t, char32_t);
ALIAS(wchar_t, wchar_t);
SIZED(8);
SIZED(16);
SIZED(32);
SIZED(64);
NAMED(intptr_t);
NAMED(uintptr_t);
NAMED(size_t);
NAMED(ptrdiff_t);
NAMED(intmax_t);
NAMED(uintmax_t);

static_assert(lib::is_signed<lib::atomic_signed_lock_free::value_type>::value, "");
static_assert(lib::is_unsigned<lib::atomic_unsigned_lock_free::value_type>::value, "");
static_assert(lib::atomic_signed_lock_free::is_always_lock_free, "");
static_assert(lib::atomic_unsigned_lock_free::is_always_lock_free, "");

#define BIT(order) (1 << int(lib::memory_order_##order))
static_assert((BIT(relaxed) | BIT(consume) | BIT(acquire) | BIT(release) | BIT(acq_rel) | BIT(seq_cst)) ==
                  BIT(relaxed) + BIT(consume) + BIT(acquire) + BIT(release) + BIT(acq_rel) + BIT(seq_cst),
              "two orders are equal");
