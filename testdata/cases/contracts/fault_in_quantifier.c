// A clause reads past the end of its array.
// expect: failed bounds
#include <cupel.h>

void touch(const int *a, int n) cupel_requires(0 < n && n < 9 && cupel_fresh(a, n) && cupel_forall(int, k, 0, n + 1, a[k] > 0)) {}
