// A barrier, a semaphore, a once and a key order three threads' work, and they may all print.
// expect: verified
#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_barrier_t barrier;
static pthread_once_t once = PTHREAD_ONCE_INIT;
static pthread_key_t key;
static sem_t done;
static int cells[2], sums[2];

static void make_key(void) { pthread_key_create(&key, free); }

static void *work(void *arg) {
  long me = (long)arg;
  pthread_once(&once, make_key);
  pthread_setspecific(key, malloc(1));
  cells[me] = errno = me + 1;
  pthread_barrier_wait(&barrier);
  sums[me] = errno + cells[1 - me];
  printf("%d\n", sums[me]);
  sem_post(&done);
  return NULL;
}

int main(void) {
  pthread_t t[2];
  pthread_barrier_init(&barrier, NULL, 2);
  sem_init(&done, 0, 0);
  for (long i = 0; i < 2; i++)
    pthread_create(&t[i], NULL, work, (void *)i);
  sem_wait(&done);
  sem_wait(&done);
  assert(sums[0] == 3 && sums[1] == 3);
}
