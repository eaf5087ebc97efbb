// Pointers are either all one, or all apart, and the function forgets the first possibility.
// expect: failed ensures
#include <cupel.h>

void mark(char *a, char *b, char *c, char *d, unsigned n)
  cupel_requires(0 < n && n <= 200 && cupel_fresh(a, n))
  cupel_requires((a == b && a == c && a == d) || (cupel_fresh(b, n) && cupel_fresh(c, n) && cupel_fresh(d, n)))
  cupel_assigns(*a, *d)
  cupel_ensures(*a == 1)
{
  *a = 1;
  *d = 2;
}
