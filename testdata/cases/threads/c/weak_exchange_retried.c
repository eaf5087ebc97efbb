// With one thread, a loop that retries a weak compare-exchange ends.
// expect: verified
#include <assert.h>
#include <stdatomic.h>

static void add(atomic_int *sum, int n) {
  int seen = *sum;
  while (!atomic_compare_exchange_weak(sum, &seen, seen + n)) {}
}

int main(void) {
  atomic_int sum = 0;
  for (int i = 1; i <= 4; i++)
    add(&sum, i);
  assert(sum == 10);
}
