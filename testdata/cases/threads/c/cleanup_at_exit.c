// pthread_exit runs the cleanup handlers, and in main it leaves the other threads running.
// expect: verified
#include <assert.h>
#include <pthread.h>
#include <stdlib.h>

static int order;

static void note(void *digit) { order = 10 * order + (long)digit; }

static void *leave(void *arg) {
  pthread_cleanup_push(note, (void *)1);
  pthread_cleanup_push(note, (void *)2);
  pthread_exit(arg);
  pthread_cleanup_pop(0);
  pthread_cleanup_pop(0);
}

static void check(void) { assert(order == 21); }

int main(void) {
  pthread_t t;
  atexit(check);
  pthread_create(&t, NULL, leave, NULL);
  pthread_exit(NULL);
}
