#ifndef CHECK_H
#define CHECK_H

// The runner reports what main returns, so a failure names its line.
#define CHECK(...)                       \
  do {                                   \
    if (!(__VA_ARGS__)) return __LINE__; \
  } while (false)

#endif
