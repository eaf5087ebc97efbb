// Two threads pass a turn back and forth for ever.
// expect: verified
#include <pthread.h>
#include <semaphore.h>

static sem_t ping, pong;

static void *answer(void *arg) {
  for (;;) {
    sem_wait(&ping);
    sem_post(&pong);
  }
}

int main(void) {
  pthread_t t;
  sem_init(&ping, 0, 0);
  sem_init(&pong, 0, 0);
  pthread_create(&t, NULL, answer, NULL);
  for (;;) {
    sem_post(&ping);
    sem_wait(&pong);
  }
}
