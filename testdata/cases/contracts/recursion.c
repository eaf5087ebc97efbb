// A recursive call is known by its contract, and its measure is smaller.
// expect: verified
#include <cupel.h>

int count(const char *s, int n, char c)
  cupel_requires(0 <= n && cupel_fresh(s, n))
  cupel_ensures(0 <= cupel_result && cupel_result <= n)
  cupel_ensures(cupel_implies(cupel_result > 0, cupel_exists(int, k, 0, n, s[k] == c)))
  cupel_decreases(n)
{
  return n == 0 ? 0 : count(s, n - 1, c) + (s[n - 1] == c);
}
