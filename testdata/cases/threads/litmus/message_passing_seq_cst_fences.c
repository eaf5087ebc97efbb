// Message passing, with relaxed accesses and seq_cst fences.
// expect: verified
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int x, y;
static int a, b;

static void *t0(void *arg) {
  atomic_store_explicit(&x, 1, memory_order_relaxed);
  atomic_thread_fence(memory_order_seq_cst);
  atomic_store_explicit(&y, 1, memory_order_relaxed);
  return arg;
}

static void *t1(void *arg) {
  a = atomic_load_explicit(&y, memory_order_relaxed);
  atomic_thread_fence(memory_order_seq_cst);
  b = atomic_load_explicit(&x, memory_order_relaxed);
  return arg;
}

int main(void) {
  void *(*bodies[])(void *) = {t0, t1};
  pthread_t threads[2];
  for (int i = 0; i < 2; i++)
    pthread_create(&threads[i], NULL, bodies[i], NULL);
  for (int i = 0; i < 2; i++)
    pthread_join(threads[i], NULL);
  assert(!(a == 1 && b == 0));
}
