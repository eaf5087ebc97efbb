// One thread is enough to deadlock a plain mutex, though not a recursive one.
// expect: failed deadlock
#define _GNU_SOURCE
#include <assert.h>
#include <pthread.h>

_Bool nondet_bool(void);

int main(void) {
  pthread_mutex_t recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, plain = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&recursive);
  assert(pthread_mutex_trylock(&recursive) == 0);
  if (nondet_bool())
    pthread_mutex_lock(&plain);
  pthread_mutex_lock(&plain);
}
