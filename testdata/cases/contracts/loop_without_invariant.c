// A loop that has no clauses is proved by induction.
// expect: verified
#include <cupel.h>

unsigned distance(const char *s, unsigned n) cupel_requires(cupel_fresh(s, n)) cupel_ensures(cupel_result <= n) {
  unsigned i = 0;
  while (i < n && s[i] != 0)
    i++;
  return i;
}
