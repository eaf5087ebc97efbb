/* Mutexes, condition variables, read-write locks, barriers and semaphores, in glibc's layouts as far
   as its static initialisers show them. */
#include <cupel_libc.h>
#include <cupel_threads.h>

enum kind { NORMAL, RECURSIVE, ERROR_CHECKING, ADAPTIVE, DESTROYED = -1 };

typedef struct {
  uint32_t owner, depth, unused[sizeof(void *) / 4];
  enum kind kind;
} mutex;

static enum kind kind_of(const mutex *m) {
#ifdef __APPLE__
  __cupel_unmodelled("Apple's layout of a mutex");
#endif
  USAGE(m->kind != DESTROYED, "the mutex has been destroyed");
  return m->kind;
}

/* Takes a word from a range to another value, and returns 0, or why it has not. */
static int acquire(uint32_t *word, uint32_t low, uint32_t high, uint32_t by, enum patience patience) {
  uint32_t found = __cupel_adjust(word, low, high, by, ACQUIRE, patience == FOR_EVER);
  return found >= low && found <= high ? 0 : patience == FOR_A_TIME ? TIMED_OUT : BUSY;
}

static int lock(mutex *m, enum patience patience) {
  enum kind kind = kind_of(m);
  if (kind == RECURSIVE && __cupel_glance(&m->owner) == my_mark()) {
    m->depth++;
    return 0;
  }
  if (kind == ERROR_CHECKING && patience != NOT_AT_ALL && __cupel_glance(&m->owner) == my_mark())
    return WOULD_DEADLOCK;
  return acquire(&m->owner, 0, 0, my_mark(), patience);
}

MODEL int pthread_mutex_lock(mutex *m) { return lock(m, FOR_EVER); }
MODEL int pthread_mutex_trylock(mutex *m) { return lock(m, NOT_AT_ALL); }
MODEL int pthread_mutex_timedlock(mutex *m, const void *time) { return lock(m, FOR_A_TIME); }
MODEL int pthread_mutex_clocklock(mutex *m, int clock, const void *time) { return lock(m, FOR_A_TIME); }

MODEL int pthread_mutex_unlock(mutex *m) {
  enum kind kind = kind_of(m);
  if (__cupel_glance(&m->owner) != my_mark()) {
    if (kind == RECURSIVE || kind == ERROR_CHECKING)
      return NOT_PERMITTED;
    USAGE(false, "the mutex is not held by the thread that unlocks it");
  }
  if (kind == RECURSIVE && m->depth > 0)
    m->depth--;
  else
    add(&m->owner, -__cupel_glance(&m->owner), RELEASE);
  return 0;
}

MODEL int pthread_mutex_init(mutex *m, const int *kind) {
  *m = (mutex){.kind = kind ? *kind : NORMAL};
  return 0;
}

MODEL int pthread_mutex_destroy(mutex *m) {
  kind_of(m);
  USAGE(m->owner == 0, "the mutex is destroyed while it is locked");
  m->kind = DESTROYED;
  return 0;
}

MODEL int pthread_mutexattr_init(int *attributes) { return *attributes = 0; }
MODEL_ALIAS(pthread_mutexattr_init, pthread_condattr_init, pthread_rwlockattr_init, pthread_barrierattr_init)

MODEL int pthread_mutexattr_destroy(int *attributes) {
  __cupel_invalidate(attributes, sizeof *attributes);
  return 0;
}
MODEL_ALIAS(pthread_mutexattr_destroy, pthread_condattr_destroy, pthread_rwlockattr_destroy, pthread_barrierattr_destroy)

MODEL int pthread_mutexattr_settype(int *attributes, int kind) {
  if (kind < NORMAL || kind > ADAPTIVE)
    return INVALID;
  *attributes = kind;
  return 0;
}

MODEL int pthread_mutexattr_gettype(const int *attributes, int *kind) {
  *kind = *attributes;
  return 0;
}

MODEL int pthread_condattr_setclock(int *attributes, int clock) {
  *attributes = clock;
  return 0;
}

MODEL int pthread_spin_init(uint32_t *owner, int shared) { return *owner = 0; }
MODEL int pthread_spin_lock(uint32_t *owner) { return acquire(owner, 0, 0, my_mark(), FOR_EVER); }
MODEL int pthread_spin_trylock(uint32_t *owner) { return acquire(owner, 0, 0, my_mark(), NOT_AT_ALL); }

MODEL int pthread_spin_unlock(uint32_t *owner) {
  bool held = try_to_change(owner, my_mark(), 0, RELEASE);
  USAGE(held, "the lock is not held by the thread that unlocks it");
  return 0;
}

MODEL int pthread_spin_destroy(uint32_t *owner) {
  USAGE(*owner == 0, "the lock is destroyed while it is held");
  __cupel_invalidate(owner, sizeof *owner);
  return 0;
}

typedef struct {
  int destroyed;
} condition;

static void require_condition(const condition *c) { USAGE(!c->destroyed, "the condition variable has been destroyed"); }

MODEL int pthread_cond_init(condition *c, const void *attributes) { return c->destroyed = 0; }

MODEL int pthread_cond_destroy(condition *c) {
  require_condition(c);
  int waiters = __cupel_wake(c, true);
  USAGE(waiters == 0, "the condition variable is destroyed while a thread waits on it");
  c->destroyed = true;
  return 0;
}

static int wake(condition *c, bool all) {
  require_condition(c);
  __cupel_wake(c, all);
  return 0;
}

MODEL int pthread_cond_signal(condition *c) { return wake(c, false); }
MODEL int pthread_cond_broadcast(condition *c) { return wake(c, true); }

static int wait(condition *c, mutex *m, bool timed) {
  require_condition(c);
  bool held = __cupel_glance(&m->owner) == my_mark();
  if (!held && kind_of(m) == ERROR_CHECKING)
    return NOT_PERMITTED;
  USAGE(held, "the mutex is not held by the thread that waits");
  if (__cupel_rarely("the wait ends without a signal"))
    pthread_mutex_unlock(m);
  else {
    __cupel_enqueue(c);
    pthread_mutex_unlock(m);
    __cupel_park(timed);
  }
  pthread_mutex_lock(m);
  return timed && TIMES_OUT() ? TIMED_OUT : 0;
}

MODEL int pthread_cond_wait(condition *c, mutex *m) { return wait(c, m, false); }
MODEL int pthread_cond_timedwait(condition *c, mutex *m, const void *time) { return wait(c, m, true); }
MODEL int pthread_cond_clockwait(condition *c, mutex *m, int clock, const void *time) { return wait(c, m, true); }

/* The word counts the readers, or is WRITER and the writer's mark. */
typedef struct {
  uint32_t word, destroyed;
} rwlock;
enum { WRITER = 1 << 30 };

static _Thread_local unsigned read_locks;

static bool is_writer(rwlock *l) {
  USAGE(!l->destroyed, "the lock has been destroyed");
  return __cupel_glance(&l->word) == WRITER + my_mark();
}

static int share(rwlock *l, enum patience patience) {
  int error = is_writer(l) && patience != NOT_AT_ALL ? WOULD_DEADLOCK : acquire(&l->word, 0, WRITER - 1, 1, patience);
  USAGE(error != WOULD_DEADLOCK, "the thread holds the lock for writing already");
  read_locks += !error;
  return error;
}

static int monopolise(rwlock *l, enum patience patience) {
  int error = is_writer(l) && patience != NOT_AT_ALL ? WOULD_DEADLOCK : acquire(&l->word, 0, 0, WRITER + my_mark(), patience);
  USAGE(error != WOULD_DEADLOCK, "the thread holds the lock for writing already");
  return error;
}

MODEL int pthread_rwlock_rdlock(rwlock *l) { return share(l, FOR_EVER); }
MODEL int pthread_rwlock_tryrdlock(rwlock *l) { return share(l, NOT_AT_ALL); }
MODEL int pthread_rwlock_timedrdlock(rwlock *l, const void *time) { return share(l, FOR_A_TIME); }
MODEL int pthread_rwlock_clockrdlock(rwlock *l, int clock, const void *time) { return share(l, FOR_A_TIME); }
MODEL int pthread_rwlock_wrlock(rwlock *l) { return monopolise(l, FOR_EVER); }
MODEL int pthread_rwlock_trywrlock(rwlock *l) { return monopolise(l, NOT_AT_ALL); }
MODEL int pthread_rwlock_timedwrlock(rwlock *l, const void *time) { return monopolise(l, FOR_A_TIME); }
MODEL int pthread_rwlock_clockwrlock(rwlock *l, int clock, const void *time) { return monopolise(l, FOR_A_TIME); }

MODEL int pthread_rwlock_unlock(rwlock *l) {
  if (is_writer(l)) {
    add(&l->word, -(WRITER + my_mark()), RELEASE);
    return 0;
  }
  bool held = read_locks > 0 && __cupel_adjust(&l->word, 1, WRITER - 1, -1, RELEASE, false) - 1 < WRITER - 1;
  USAGE(held, "the lock is not held by the thread that unlocks it");
  read_locks -= held;
  return held ? 0 : NOT_PERMITTED;
}

MODEL int pthread_rwlock_init(rwlock *l, const void *attributes) {
  *l = (rwlock){0};
  return 0;
}

MODEL int pthread_rwlock_destroy(rwlock *l) {
  USAGE(l->word == 0 && !l->destroyed, "the lock is held, or has been destroyed already");
  l->destroyed = true;
  return 0;
}

typedef struct {
  uint32_t arrivals, size;
} barrier;

MODEL int pthread_barrier_init(barrier *b, const void *attributes, unsigned size) {
  *b = (barrier){0, size};
  return size ? 0 : INVALID;
}

MODEL int pthread_barrier_wait(barrier *b) {
  uint32_t size = b->size;
  USAGE(size > 0, "the barrier has not been initialised, or has been destroyed");
  uint32_t ticket = add(&b->arrivals, 1, ACQUIRE_RELEASE), full = ticket - ticket % size + size;
  if (ticket + 1 == full)
    return -1;
  __cupel_adjust(&b->arrivals, full, UINT32_MAX, 0, ACQUIRE, true);
  return 0;
}

MODEL int pthread_barrier_destroy(barrier *b) {
  uint32_t arrivals = add(&b->arrivals, 0, RELAXED);
  USAGE(b->size > 0 && arrivals % b->size == 0, "the barrier is in use, or has been destroyed already");
  return b->size = 0;
}

typedef struct {
  uint32_t count, exists;
} semaphore;

static int outcome(int error) {
  if (error)
    errno = error == BUSY ? TRY_AGAIN : error;
  return error ? -1 : 0;
}

static uint32_t *count_of(semaphore *s) {
  USAGE(s->exists, "the semaphore has not been initialised, or has been destroyed");
  return &s->count;
}

MODEL int sem_init(semaphore *s, int shared, unsigned count) {
  *s = (semaphore){count, count <= INT32_MAX};
  return outcome(count > INT32_MAX ? INVALID : 0);
}

MODEL int sem_destroy(semaphore *s) {
  count_of(s);
  s->exists = false;
  return 0;
}

MODEL int sem_wait(semaphore *s) { return outcome(acquire(count_of(s), 1, UINT32_MAX, -1, FOR_EVER)); }
MODEL int sem_trywait(semaphore *s) { return outcome(acquire(count_of(s), 1, UINT32_MAX, -1, NOT_AT_ALL)); }
MODEL int sem_timedwait(semaphore *s, const void *time) { return outcome(acquire(count_of(s), 1, UINT32_MAX, -1, FOR_A_TIME)); }

MODEL int sem_post(semaphore *s) {
  enum { OVERFLOWS = 75 };
  return outcome(__cupel_adjust(count_of(s), 0, INT32_MAX - 1, 1, RELEASE, false) < INT32_MAX ? 0 : OVERFLOWS);
}

MODEL int sem_getvalue(semaphore *s, int *count) {
  *count = add(count_of(s), 0, RELAXED);
  return 0;
}
