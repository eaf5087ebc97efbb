// A section whose assumption fails at first still races with the write that makes it true.
// expect: failed data-race
#include <pthread.h>

static int go;

void __VERIFIER_atomic_wait(void) { __CPROVER_assume(go); }

static void *start(void *arg) {
  go = 1;
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, start, NULL);
  __VERIFIER_atomic_wait();
  pthread_join(t, NULL);
}
