/* C11's <threads.h>, over POSIX's. What is the same function there has an alias. */
#include <cupel_threads.h>

enum { SUCCESS, IS_BUSY, ERROR, NO_MEMORY, HAS_TIMED_OUT };

int pthread_create(unsigned long *, const void *, void *(*)(void *), void *), pthread_join(unsigned long, void **), pthread_detach(unsigned long);
_Noreturn void pthread_exit(void *);
int pthread_mutex_init(void *, const int *), pthread_mutex_lock(void *), pthread_mutex_trylock(void *), pthread_mutex_unlock(void *);
int pthread_mutex_timedlock(void *, const void *), pthread_mutex_destroy(void *);
int pthread_cond_init(void *, const void *), pthread_cond_signal(void *), pthread_cond_broadcast(void *), pthread_cond_destroy(void *);
int pthread_cond_wait(void *, void *), pthread_cond_timedwait(void *, void *, const void *);
int pthread_key_create(unsigned *, void (*)(void *)), pthread_setspecific(unsigned, void *), nanosleep(const void *, void *);

static int status(int error) { return !error ? SUCCESS : error == BUSY ? IS_BUSY : error == TIMED_OUT ? HAS_TIMED_OUT : ERROR; }

struct call {
  int (*function)(void *);
  void *argument;
};

static void *__cupel_run_c11_thread(void *held) {
  struct call *call = held;
  return (void *)(intptr_t)call->function(call->argument);
}

MODEL int thrd_create(unsigned long *thread, int (*function)(void *), void *argument) {
  if (CREATION_FAILS())
    return ERROR;
  struct call *call = __cupel_allocate(sizeof *call, MALLOC_ALIGNMENT, FAMILY_LIBRARY);
  *call = (struct call){function, argument};
  pthread_create(thread, NULL, __cupel_run_c11_thread, call);
  return SUCCESS;
}

MODEL int thrd_join(unsigned long thread, int *result) {
  void *returned;
  int error = pthread_join(thread, &returned);
  if (result && !error)
    *result = (int)(intptr_t)returned;
  return status(error);
}

MODEL int thrd_detach(unsigned long thread) { return status(pthread_detach(thread)); }
MODEL _Noreturn void thrd_exit(int result) { pthread_exit((void *)(intptr_t)result); }
MODEL int thrd_sleep(const void *duration, void *left) { return nanosleep(duration, left); }

MODEL int mtx_init(void *mutex, int type) {
  int recursive = type & 1;
  return status(pthread_mutex_init(mutex, &recursive));
}

MODEL int mtx_lock(void *mutex) { return status(pthread_mutex_lock(mutex)); }
MODEL int mtx_trylock(void *mutex) { return status(pthread_mutex_trylock(mutex)); }
MODEL int mtx_timedlock(void *mutex, const void *time) { return status(pthread_mutex_timedlock(mutex, time)); }
MODEL int mtx_unlock(void *mutex) { return status(pthread_mutex_unlock(mutex)); }
MODEL void mtx_destroy(void *mutex) { pthread_mutex_destroy(mutex); }

MODEL int cnd_init(void *condition) { return status(pthread_cond_init(condition, NULL)); }
MODEL int cnd_signal(void *condition) { return status(pthread_cond_signal(condition)); }
MODEL int cnd_broadcast(void *condition) { return status(pthread_cond_broadcast(condition)); }
MODEL int cnd_wait(void *condition, void *mutex) { return status(pthread_cond_wait(condition, mutex)); }
MODEL int cnd_timedwait(void *condition, void *mutex, const void *time) { return status(pthread_cond_timedwait(condition, mutex, time)); }
MODEL void cnd_destroy(void *condition) { pthread_cond_destroy(condition); }

MODEL int tss_create(unsigned *key, void (*destructor)(void *)) { return status(pthread_key_create(key, destructor)); }
MODEL int tss_set(unsigned key, void *value) { return status(pthread_setspecific(key, value)); }
