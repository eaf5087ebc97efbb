/* Linux's futex, on which Rust's locks and C++'s atomic waits are built. */
#include <cupel_libc.h>
#include <cupel_threads.h>
#include <stdarg.h>

/* Returns 0, or an error number. It ends only for a reason, so it is for callers that would try again. */
MODEL int __cupel_futex_wait(uint32_t *word, uint32_t expected, bool timed) {
  if (timed && TIMES_OUT())
    return TIMED_OUT;
  if (!__cupel_enqueue_if(word, expected))
    return TRY_AGAIN;
  __cupel_park(timed);
  return 0;
}

bool __cupel_is_within(const char *part_of_name);

/* Waiters that take turns to wake and retry would never be exhausted, so each thread does so at most
   once. Rust's locks and its parking hide it from their callers. */
static bool wakes_for_no_reason(void) {
  static _Thread_local bool has_woken;
  if (has_woken || __cupel_is_within("_contended") || __cupel_is_within("6Thread4park") || __cupel_is_within("4Once4call") ||
      !__cupel_rarely("the wait ends without a wake"))
    return false;
  return has_woken = true;
}

MODEL int __cupel_futex_wake(uint32_t *word, int most) {
  if (most > 1 && most < INT32_MAX)
    __cupel_unmodelled("waking some but not all of a futex's waiters");
  return __cupel_wake(word, most > 1);
}

#if defined(__x86_64__)
enum { FUTEX = 202, THREAD_ID = 186 };
#elif defined(__i386__) || defined(__arm__)
enum { FUTEX = 240, THREAD_ID = 224 };
#else
enum { FUTEX = 98, THREAD_ID = 178 };
#endif

MODEL int gettid(void) { return 1000 + __cupel_thread(); }

MODEL long syscall(long number, ...) {
  enum { WAIT = 0, WAKE = 1, WAIT_BITSET = 9, OPERATION = 127 };
  if (number == THREAD_ID)
    return gettid();
  if (number != FUTEX)
    __cupel_unmodelled("a system call other than futex");
  va_list rest;
  va_start(rest, number);
  uint32_t *word = va_arg(rest, uint32_t *);
  int operation = va_arg(rest, int) & OPERATION, value = va_arg(rest, int);
  if (operation == WAKE)
    return __cupel_futex_wake(word, value);
  const void *time = va_arg(rest, void *);
  if (operation != WAIT && (operation != WAIT_BITSET || (va_arg(rest, void *), va_arg(rest, int) != -1)))
    __cupel_unmodelled("a futex operation other than wait and wake");
  int error = wakes_for_no_reason() ? 0 : __cupel_futex_wait(word, value, time);
  if (error)
    errno = error;
  return error ? -1 : 0;
}
