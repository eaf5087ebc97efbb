// The path for a thread that cannot be made is followed.
// expect: failed uninitialised
#include <pthread.h>
#include <stdio.h>

static void *work(void *arg) { return arg; }

int main(void) {
  pthread_t t;
  if (pthread_create(&t, NULL, work, NULL) != 0)
    puts("no thread");
  pthread_join(t, NULL);
}
