// Two threads pass a turn back and forth for ever, and a third races with what one of them reads.
// expect: failed data-race
#include <pthread.h>
#include <semaphore.h>

static sem_t ping, pong;
static volatile int setting;

static void *answer(void *arg) {
  for (;;) {
    sem_wait(&ping);
    (void)setting;
    sem_post(&pong);
  }
}

static void *change(void *arg) {
  setting = 1;
  return arg;
}

int main(void) {
  pthread_t t;
  sem_init(&ping, 0, 0);
  sem_init(&pong, 0, 0);
  pthread_create(&t, NULL, answer, NULL);
  pthread_create(&t, NULL, change, NULL);
  for (;;) {
    sem_post(&ping);
    sem_wait(&pong);
  }
}
