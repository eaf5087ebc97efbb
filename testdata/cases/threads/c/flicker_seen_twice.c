// A loop that puts its value back cannot be cut short while another thread watches it.
// expect: failed assertion
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

static atomic_int lamp, stop;

static void *blink(void *arg) {
  while (!stop) {
    lamp = 1;
    lamp = 0;
  }
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, blink, NULL);
  int pattern = 0;
  for (int i = 0; i < 5; i++)
    pattern = 2 * pattern + lamp;
  stop = 1;
  pthread_join(t, NULL);
  assert(pattern != 21);
}
