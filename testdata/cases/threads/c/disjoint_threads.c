// Eight threads work on data of their own, each under its own mutex.
// expect: verified
#include <assert.h>
#include <pthread.h>

unsigned nondet_uint(void);

enum { THREADS = 8 };
static struct account { pthread_mutex_t lock; unsigned step, total; } accounts[THREADS];

static void *work(void *arg) {
  struct account *a = arg;
  for (int i = 0; i < 4; i++) {
    pthread_mutex_lock(&a->lock);
    a->total += a->step;
    pthread_mutex_unlock(&a->lock);
  }
  return NULL;
}

int main(void) {
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    accounts[i].step = nondet_uint();
    pthread_create(&threads[i], NULL, work, &accounts[i]);
  }
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    assert(accounts[i].total == 4 * accounts[i].step);
  }
}
