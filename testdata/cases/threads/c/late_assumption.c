// A thread can fail before another reaches the assumption that would have ruled it out.
// expect: failed assertion
#include <assert.h>
#include <pthread.h>

int nondet_int(void);

static int size;

static void *use(void *arg) {
  assert(size > 0);
  return arg;
}

int main(void) {
  pthread_t t;
  size = nondet_int();
  pthread_create(&t, NULL, use, NULL);
  __CPROVER_assume(size > 0);
  pthread_join(t, NULL);
}
