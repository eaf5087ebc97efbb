/* Linux's futex, on which Rust's locks and C++'s atomic waits are built. */
#include <cupel_libc.h>
#include <cupel_threads.h>
#include <stdarg.h>

static bool holds(uint32_t *word, uint32_t expected) { return __atomic_load_n(word, __ATOMIC_RELAXED) == expected; }

/* Returns 0, or an error number. Callers retry with changes to shared words that other waiters see,
   which no search could exhaust, so each thread's waits end for no reason at most once. */
MODEL int __cupel_futex_wait(uint32_t *word, uint32_t expected, bool timed) {
  static _Thread_local bool has_woken;
  if (!holds(word, expected))
    return TRY_AGAIN;
  if (timed && TIMES_OUT())
    return TIMED_OUT;
  if (!has_woken && __cupel_rarely("the wait ends without a wake")) {
    has_woken = true;
    return 0;
  }
  __cupel_enqueue(word);
  /* The kernel compares and enqueues at once, so if the word has changed the first test should have seen it. */
  __cupel_assume(holds(word, expected));
  __cupel_park(timed);
  return 0;
}

MODEL int __cupel_futex_wake(uint32_t *word, int most) {
  if (most > 1 && most < INT32_MAX)
    __cupel_unmodelled("waking some but not all of a futex's waiters");
  return __cupel_wake(word, most > 1, RELEASE);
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
  int error = __cupel_futex_wait(word, value, time);
  if (error)
    errno = error;
  return error ? -1 : 0;
}
