// A lock made of SV-COMP's atomic functions keeps a counter from a race.
// expect: verified
#include <assert.h>
#include <pthread.h>

static int taken, counter;

void __VERIFIER_atomic_acquire(void) {
  __CPROVER_assume(!taken);
  taken = 1;
}

void __VERIFIER_atomic_release(void) { taken = 0; }

static void *count(void *arg) {
  __VERIFIER_atomic_acquire();
  counter++;
  __VERIFIER_atomic_release();
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, count, NULL);
  count(NULL);
  pthread_join(t, NULL);
  assert(counter == 2);
}
