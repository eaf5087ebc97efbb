/* The life of a POSIX thread, and its keys. */
#include <cupel_threads.h>

typedef unsigned long pthread_t;

enum { MOST_THREADS = 1024, MOST_KEYS = 128, DESTRUCTOR_ROUNDS = 4 };

static struct thread {
  void *(*function)(void *);
  void *argument, *result;
  uint32_t claimed, done, cancelled;
} threads[MOST_THREADS];

/* While this is set, libstdc++'s reference counts need no atomic operations. */
MODEL char __libc_single_threaded = 1;

static _Thread_local int section_depth;

MODEL void __VERIFIER_atomic_begin(void) {
  __cupel_section(true);
  section_depth++;
}
MODEL_ALIAS(__VERIFIER_atomic_begin, __CPROVER_atomic_begin, __ESBMC_atomic_begin)

MODEL void __VERIFIER_atomic_end(void) {
  if (section_depth > 0 && --section_depth == 0)
    __cupel_section(false);
}
MODEL_ALIAS(__VERIFIER_atomic_end, __CPROVER_atomic_end, __ESBMC_atomic_end)

/* Every schedule is tried anyway. */
MODEL int sched_yield(void) { return 0; }
MODEL_ALIAS(sched_yield, pthread_yield, thrd_yield, __ESBMC_yield)

MODEL pthread_t pthread_self(void) { return my_mark(); }
MODEL_ALIAS(pthread_self, thrd_current)

MODEL int pthread_equal(pthread_t a, pthread_t b) { return a == b; }
MODEL_ALIAS(pthread_equal, thrd_equal)

MODEL int pthread_setname_np(pthread_t thread, const char *name) {
  enum { LONGEST = 15, OUT_OF_RANGE = 34 };
  return __builtin_strlen(name) > LONGEST ? OUT_OF_RANGE : 0;
}

MODEL unsigned __ESBMC_get_thread_id(void) { return __cupel_thread(); }

static struct key {
  bool exists;
  void (*destructor)(void *);
} keys[MOST_KEYS];
static uint32_t key_count;
static _Thread_local void *values[MOST_KEYS];
static _Thread_local unsigned value_count;

MODEL int pthread_key_create(unsigned *key, void (*destructor)(void *)) {
  uint32_t made = add(&key_count, 1, RELAXED);
  if (made >= MOST_KEYS)
    __cupel_unmodelled("more than 128 thread-specific keys");
  keys[made] = (struct key){true, destructor};
  *key = made;
  return 0;
}
MODEL_ALIAS(pthread_key_create, __pthread_key_create)

static bool is_key(unsigned key) {
  bool exists = key < MOST_KEYS && keys[key].exists;
  USAGE(exists, "the key has not been created, or has been deleted");
  return exists;
}

MODEL int pthread_key_delete(unsigned key) {
  if (!is_key(key))
    return INVALID;
  keys[key] = (struct key){0};
  return 0;
}
MODEL_ALIAS(pthread_key_delete, tss_delete)

MODEL void *pthread_getspecific(unsigned key) { return is_key(key) ? values[key] : NULL; }
MODEL_ALIAS(pthread_getspecific, tss_get)

MODEL int pthread_setspecific(unsigned key, void *value) {
  if (!is_key(key))
    return INVALID;
  values[key] = value;
  value_count = key < value_count ? value_count : key + 1;
  return 0;
}

static void destroy_values(void) {
  for (int round = 0; round < DESTRUCTOR_ROUNDS; round++)
    for (unsigned key = 0; key < value_count; key++) {
      void *value = values[key];
      values[key] = NULL;
      if (value && keys[key].destructor)
        keys[key].destructor(value);
    }
}

void __cupel_run_thread_handlers(void);

static _Noreturn void end(void) {
  uint32_t me = __cupel_thread();
  if (__cupel_mentions("__cxa_thread_atexit"))
    __cupel_run_thread_handlers();
  destroy_values();
  __cupel_end_calls();
  add(&threads[me].done, 1, RELEASE);
  if (me != 0)
    __cupel_end_thread();
  for (uint32_t other = 1; other < __cupel_thread_count(); other++)
    wait_to_change(&threads[other].done, 1, 1);
  __cupel_exit(true);
}

static void __cupel_run_thread(void) {
  struct thread *self = &threads[__cupel_thread()];
  self->result = self->function(self->argument);
  end();
}

struct attributes {
  int detached;
  size_t stack_size;
};

MODEL int pthread_create(pthread_t *handle, const struct attributes *attributes, void *(*function)(void *), void *argument) {
  if (CREATION_FAILS())
    return TRY_AGAIN;
  if (__libc_single_threaded)
    __libc_single_threaded = 0;
  uint32_t made = __cupel_create_thread();
  if (made >= MOST_THREADS)
    __cupel_unmodelled("more than 1024 threads");
  if (section_depth > 0)
    __cupel_section(true);
  threads[made] = (struct thread){function, argument, .claimed = attributes && attributes->detached};
  *handle = made + 1;
  __cupel_start_thread(made, __cupel_run_thread);
  return 0;
}

static bool is_thread(pthread_t handle) {
  bool exists = handle - 1 < __cupel_thread_count();
  USAGE(exists, "no such thread has been created");
  return exists;
}

static int claim(pthread_t handle) {
  if (!is_thread(handle))
    return NO_SUCH_THREAD;
  bool joinable = try_to_change(&threads[handle - 1].claimed, 0, 1, RELAXED);
  USAGE(joinable, "the thread has been joined or detached already");
  return joinable ? 0 : INVALID;
}

MODEL int pthread_detach(pthread_t handle) { return claim(handle); }

MODEL int pthread_join(pthread_t handle, void **result) {
  if (handle == my_mark())
    return WOULD_DEADLOCK;
  if (__cupel_thread() != 0 && __cupel_mentions("pthread_cancel"))
    __cupel_unmodelled("cancelling a thread that joins another");
  int error = claim(handle);
  if (error)
    return error;
  wait_to_change(&threads[handle - 1].done, 1, 1);
  if (result)
    *result = threads[handle - 1].result;
  return 0;
}

/* glibc's pthread_cleanup_push calls setjmp, and after a jump runs the handler and asks for the next. */
struct cleanup {
  const char *jump;
  struct cleanup *outer;
};
static _Thread_local struct cleanup *cleanups;

_Noreturn void longjmp(const char **buffer, int value);

MODEL void __pthread_register_cancel(struct cleanup *c) {
  c->outer = cleanups;
  cleanups = c;
}

MODEL void __pthread_unregister_cancel(struct cleanup *c) { cleanups = c->outer; }

MODEL _Noreturn void __pthread_unwind_next(struct cleanup *finished) {
  struct cleanup *innermost = cleanups;
  if (!innermost)
    end();
  cleanups = innermost->outer;
  longjmp(&innermost->jump, 1);
}

static _Thread_local int cancel_disabled;

MODEL _Noreturn void pthread_exit(void *result) {
  if (__cupel_mentions("__gxx_personality_v0") || __cupel_mentions("__gcc_personality_v0"))
    __cupel_unmodelled("pthread_exit in a program that may have destructors to run on the way");
  threads[__cupel_thread()].result = result;
  cancel_disabled = true;
  __pthread_unwind_next(NULL);
}

MODEL int pthread_cancel(pthread_t handle) {
  static const char *const points[] = {"pthread_cond_wait", "pthread_cond_timedwait", "sem_wait", "sem_timedwait", "sleep",
                                       "usleep", "nanosleep", "pause", "read", "write", "open", "close"};
  for (size_t i = 0; i < sizeof points / sizeof *points; i++)
    if (__cupel_mentions(points[i]))
      __cupel_unmodelled("cancelling a thread anywhere but at pthread_testcancel");
  if (!is_thread(handle))
    return NO_SUCH_THREAD;
  try_to_change(&threads[handle - 1].cancelled, 0, 1, RELAXED);
  return 0;
}

MODEL void pthread_testcancel(void) {
  if (!cancel_disabled && add(&threads[__cupel_thread()].cancelled, 0, RELAXED))
    pthread_exit((void *)-1);
}

MODEL int pthread_setcancelstate(int disabled, int *old) {
  if (disabled & ~1)
    return INVALID;
  if (old)
    *old = cancel_disabled;
  cancel_disabled = disabled;
  return 0;
}

MODEL int pthread_setcanceltype(int asynchronous, int *old) {
  static _Thread_local int type;
  if (asynchronous & ~1)
    return INVALID;
  if (asynchronous && __cupel_mentions("pthread_cancel"))
    __cupel_unmodelled("asynchronous cancellation");
  if (old)
    *old = type;
  type = asynchronous;
  return 0;
}

enum { LEAST_STACK = 16384 };

MODEL int pthread_attr_init(struct attributes *a) {
  *a = (struct attributes){.stack_size = 8 << 20};
  return 0;
}

MODEL int pthread_attr_destroy(struct attributes *a) {
  __cupel_invalidate(a, sizeof *a);
  return 0;
}

MODEL int pthread_attr_setdetachstate(struct attributes *a, int detached) {
  if (detached & ~1)
    return INVALID;
  a->detached = detached;
  return 0;
}

MODEL int pthread_attr_getdetachstate(const struct attributes *a, int *detached) {
  *detached = a->detached;
  return 0;
}

MODEL int pthread_attr_setstacksize(struct attributes *a, size_t size) {
  if (size < LEAST_STACK)
    return INVALID;
  a->stack_size = size;
  return 0;
}

MODEL int pthread_attr_getstacksize(const struct attributes *a, size_t *size) {
  *size = a->stack_size;
  return 0;
}
