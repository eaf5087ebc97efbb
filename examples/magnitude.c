// One int in four billion has no magnitude.
// expect: failed overflow
#include <cupel.h>

static int magnitude(int n) { return n < 0 ? -n : n; }

int main(void) {
  int reading = cupel_any(int);
  cupel_assert(magnitude(reading) >= 0);
}
