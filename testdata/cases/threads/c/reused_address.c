// What one schedule frees says nothing of the addresses in another.
// expect: verified
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>

static atomic_int flag;

static void *set(void *arg) {
  flag = 1;
  return arg;
}

int main(void) {
  pthread_t t;
  char *first = malloc(8);
  pthread_create(&t, NULL, set, NULL);
  if (flag) {
    char *second = malloc(8);
    assert(!first || ((uintptr_t)first ^ (uintptr_t)second) != 0);
    free(second);
  }
  free(first);
  pthread_join(t, NULL);
}
