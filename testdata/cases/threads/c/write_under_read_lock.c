// A read lock does not keep two writers apart.
// expect: failed data-race
#include <pthread.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static int lookups;

static void *look(void *arg) {
  pthread_rwlock_rdlock(&lock);
  lookups++;
  pthread_rwlock_unlock(&lock);
  return arg;
}

int main(void) {
  pthread_t t;
  pthread_create(&t, NULL, look, NULL);
  look(NULL);
  pthread_join(t, NULL);
}
