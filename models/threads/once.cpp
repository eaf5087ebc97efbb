// Running something once. This is C++ because an exception lets the next caller try again.
#include <cupel_threads.h>

enum { NOT_RUN, DONE, RUNNING };

MODEL int pthread_once(uint32_t *state, void (*function)()) {
  if (__cupel_adjust(state, NOT_RUN, DONE, 0, ACQUIRE, true) == DONE)
    return 0;
  struct Attempt {
    uint32_t *state, outcome;
    ~Attempt() { add(state, outcome, RELEASE); }
  };
  bool done = __cupel_adjust(state, NOT_RUN, DONE, RUNNING, ACQUIRE, true) == DONE;
  Attempt attempt{state, -uint32_t(RUNNING)};
  if (!done) {
    function();
    attempt.outcome += DONE;
  }
  return 0;
}
MODEL_ALIAS(pthread_once, call_once)

// On Arm the mark of a finished static is the guard word's low bit, and elsewhere it is its first byte.
#if defined(__arm__) && defined(__BIG_ENDIAN__)
enum { MARK = 3 };
#else
enum { MARK = 0 };
#endif

// Arm's guard has no room for a lock, so there a thread that comes second is taken for the first one.
#ifdef __arm__
static bool is_mine(char *guard) { return guard[1]; }
static void lock(char *guard) { guard[1] = true; }
static void unlock(char *guard) { guard[1] = false; }
#else
static uint32_t *owner(char *guard) { return reinterpret_cast<uint32_t *>(guard) + 1; }
static bool is_mine(char *guard) { return __cupel_glance(owner(guard)) == my_mark(); }
static void lock(char *guard) { wait_to_change(owner(guard), 0, my_mark()); }
static void unlock(char *guard) { add(owner(guard), -my_mark(), RELEASE); }
#endif

MODEL int __cxa_guard_acquire(char *guard) {
  REQUIRE(!is_mine(guard), "a static variable's initialisation needs the variable itself");
  lock(guard);
  if (!guard[MARK])
    return true;
  unlock(guard);
  return false;
}

MODEL void __cxa_guard_release(char *guard) {
  __atomic_store_n(guard + MARK, 1, __ATOMIC_RELEASE);
  unlock(guard);
}

MODEL void __cxa_guard_abort(char *guard) { unlock(guard); }
