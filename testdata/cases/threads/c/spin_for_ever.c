// For one input, the flag that a thread spins on is never set.
// expect: failed deadlock
#include <pthread.h>
#include <stdatomic.h>

int nondet_int(void);

static atomic_int go;

static void *start(void *arg) {
  if (nondet_int() != 42)
    go = 1;
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, start, NULL);
  while (!go) {
  }
  pthread_join(t, NULL);
}
