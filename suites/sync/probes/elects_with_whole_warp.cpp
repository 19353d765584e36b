// Compiles with the release candidates of 3.2.0 that have the defect memcpy-async-one-thread. They report the same
// version as the release, and the fix added the second header.

#if !__has_include(<cuda/__memcpy_async/elect_one.h>) || __has_include(<cuda/__memcpy_async/group_traits.h>)
#error this library does not have the defect
#endif

int main(int, char**) { return 0; }
