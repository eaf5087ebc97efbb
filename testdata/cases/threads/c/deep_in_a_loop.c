// Induction would prove this loop, were it not for the other thread.
// expect: failed assertion
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

_Bool nondet_bool(void);

static atomic_int poked;

static void *poke(void *arg) {
  poked = 1;
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, poke, NULL);
  for (unsigned rounds = 0; nondet_bool(); rounds++)
    if (rounds == 700)
      assert(!poked);
  pthread_join(t, NULL);
}
