// Nested loops, with quantifiers that shift, sort an array of any length.
// expect: verified
#include <cupel.h>

void sort(int *a, int n)
  cupel_requires(n > 0 && cupel_fresh(a, n))
  cupel_assigns(cupel_object(a))
  cupel_ensures(cupel_forall(int, k, 1, n, a[k - 1] <= a[k]))
{
  for (int i = 1; i < n; i++)
    cupel_invariant(1 <= i && i <= n)
    cupel_invariant(cupel_forall(int, k, 1, i, a[k - 1] <= a[k]))
  {
    for (int j = i; j > 0 && a[j - 1] > a[j]; j--)
      cupel_invariant(0 <= j && j <= i)
      cupel_invariant(cupel_forall(int, k, 1, i + 1, k == j || a[k - 1] <= a[k]))
      cupel_invariant(cupel_implies(0 < j && j < i, a[j - 1] <= a[j + 1]))
      cupel_decreases(j)
    {
      int t = a[j];
      a[j] = a[j - 1];
      a[j - 1] = t;
    }
  }
}
