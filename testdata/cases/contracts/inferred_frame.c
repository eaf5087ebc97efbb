// A loop without a frame may change what it writes through a callee.
// expect: failed ensures
#include <cupel.h>

struct tally { int seen, kept; };
static void note(struct tally *t) { t->seen = 1; }

int scan(struct tally *t, int n)
  cupel_requires(cupel_fresh(t, 1) && t->seen == 0)
  cupel_assigns(*t)
  cupel_ensures(cupel_result == 0)
{
  for (int i = 0; i < n; i++) cupel_invariant(0 <= i)
    if (i == 3)
      note(t);
  return t->seen;
}
