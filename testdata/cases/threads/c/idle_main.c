// A main that idles for ever once it has started its thread is no deadlock.
// expect: verified
#include <assert.h>
#include <pthread.h>

static void *work(void *arg) {
  assert(!arg);
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, work, NULL);
  for (;;) {
  }
}
