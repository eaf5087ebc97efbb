// A loop without a step must not keep the other thread from running.
// expect: failed data-race
#include <pthread.h>

static volatile int go;

static void *start(void *arg) {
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
