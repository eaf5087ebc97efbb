// Each element is compared with what it was on entry.
// expect: verified
#include <cupel.h>

struct row { short cell[64]; };

void negate(struct row *r)
  cupel_requires(cupel_fresh(r, 1) && cupel_forall(int, k, 0, 64, r->cell[k] > -100))
  cupel_assigns(*r)
  cupel_ensures(cupel_forall(int, k, 0, 64, r->cell[k] == -cupel_old(r->cell[k])))
{
  int i = 0;
  do
    cupel_invariant(0 <= i && i < 64)
    cupel_invariant(cupel_forall(int, k, 0, 64, r->cell[k] == (k < i ? -1 : 1) * cupel_loop_entry(r->cell)[k]))
  {
    r->cell[i] = -r->cell[i];
  } while (++i < 64);
}
