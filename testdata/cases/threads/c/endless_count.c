// A search that cannot end says so.
// expect: inconclusive time
// flags: --timeout=0.5
#include <pthread.h>
#include <stdatomic.h>

static atomic_ulong ticks;
static atomic_int stop;

static void *tick(void *arg) {
  while (!stop)
    ticks++;
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, tick, NULL);
  stop = 1;
  pthread_join(t, NULL);
}
