// A broadcast wakes both waiters, each of which may also wake for no reason.
// expect: verified
#include <threads.h>

static mtx_t lock;
static cnd_t opened;
static int is_open;

static int pass(void *arg) {
  mtx_lock(&lock);
  while (!is_open)
    cnd_wait(&opened, &lock);
  return mtx_unlock(&lock);
}

int main(void) {
  thrd_t a, b;
  mtx_init(&lock, mtx_plain);
  cnd_init(&opened);
  thrd_create(&a, pass, NULL);
  thrd_create(&b, pass, NULL);
  mtx_lock(&lock);
  is_open = 1;
  cnd_broadcast(&opened);
  mtx_unlock(&lock);
  thrd_join(a, NULL);
  thrd_join(b, NULL);
}
