// A block is freed while another thread may still read it.
// expect: failed
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

static atomic_int started;

static void *use(void *arg) {
  started = 1;
  return (void *)(long)*(char *)arg;
}

int main(void) {
  pthread_t t;
  char *block = calloc(1, 1);
  if (!block)
    return 0;
  pthread_create(&t, NULL, use, block);
  while (!started) {
  }
  free(block);
  pthread_join(t, NULL);
}
