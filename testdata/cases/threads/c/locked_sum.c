// Four threads each add a value of their own twice, under one mutex.
// expect: verified
#include <assert.h>
#include <pthread.h>

int nondet_int(void);

enum { THREADS = 4 };
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int total;

static void *add_twice(void *arg) {
  for (int i = 0; i < 2; i++) {
    pthread_mutex_lock(&lock);
    total += *(int *)arg;
    pthread_mutex_unlock(&lock);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  int values[THREADS], sum = 0;
  for (int i = 0; i < THREADS; i++) {
    values[i] = nondet_int();
    __CPROVER_assume(values[i] >= -1000 && values[i] <= 1000);
    sum += values[i];
    pthread_create(&threads[i], NULL, add_twice, &values[i]);
  }
  for (int i = 0; i < THREADS; i++)
    pthread_join(threads[i], NULL);
  assert(total == 2 * sum);
}
