// No call can meet this precondition.
// expect: inconclusive vacuous
#include <cupel.h>

int pick(const int *a, int n)
  cupel_requires(n > 0 && cupel_fresh(a, n))
  cupel_requires(cupel_forall(int, k, 0, n, a[k] > 0) && a[0] < 0)
  cupel_ensures(cupel_result == 5)
{
  return a[0];
}
