// Peterson's algorithm is wrong with release stores and acquire loads.
// expect: failed data-race
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int wants[2], turn;
static int counter;

static void increment(int me) {
  atomic_store_explicit(&wants[me], 1, memory_order_release);
  atomic_store_explicit(&turn, 1 - me, memory_order_release);
  while (atomic_load_explicit(&wants[1 - me], memory_order_acquire) && atomic_load_explicit(&turn, memory_order_acquire) == 1 - me) {
  }
  counter++;
  atomic_store_explicit(&wants[me], 0, memory_order_release);
}

static void *other(void *arg) {
  increment(1);
  return arg;
}

int main(void) {
  pthread_t t;
  __CPROVER_assume(pthread_create(&t, NULL, other, NULL) == 0);
  increment(0);
  pthread_join(t, NULL);
  assert(counter == 2);
  return 0;
}
