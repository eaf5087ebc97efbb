// A weak compare-exchange may fail even with one thread.
// expect: failed assertion
#include <assert.h>
#include <stdatomic.h>

int main(void) {
  atomic_int state = 0;
  int expected = 0;
  atomic_compare_exchange_weak(&state, &expected, 1);
  assert(state == 1);
}
