#include <bits/cupel.h>
__BEGIN_DECLS
__NORETURN void __assert_fail(const char *condition, const char *file, unsigned line, const char *function);
__END_DECLS

#undef assert
#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) ((__VA_ARGS__) ? (void)0 : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __func__))
#endif

#if !defined(__cplusplus) && !defined(static_assert) && __STDC_VERSION__ < 202311L
#define static_assert _Static_assert
#endif
