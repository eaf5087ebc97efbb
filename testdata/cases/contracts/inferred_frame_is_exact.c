// An inferred frame leaves alone the members that the loop does.
// expect: verified
#include <cupel.h>

struct tally { int seen, kept; };

void scan(struct tally *t, int n)
  cupel_requires(cupel_fresh(t, 1))
  cupel_assigns(*t)
  cupel_ensures(t->kept == cupel_old(t->kept))
{
  for (int i = 0; i < n; i++) cupel_invariant(0 <= i)
    t->seen = i;
}
