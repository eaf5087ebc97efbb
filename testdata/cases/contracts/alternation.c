// Every element of one array is somewhere in another.
// expect: verified
#include <cupel.h>

int where(const int *a, const int *b, int n)
  cupel_requires(n > 0 && cupel_fresh(a, n) && cupel_fresh(b, n))
  cupel_requires(cupel_forall(int, i, 0, n, cupel_exists(int, j, 0, n, a[i] == b[j])))
  cupel_ensures(0 <= cupel_result && cupel_result < n && b[cupel_result] == a[0])
{
  for (int j = 0; j < n; j++) cupel_invariant(0 <= j && j <= n && cupel_forall(int, k, 0, j, b[k] != a[0]))
    if (b[j] == a[0])
      return j;
  return -1;
}
