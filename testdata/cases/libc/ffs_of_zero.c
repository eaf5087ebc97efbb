// ffs is defined for 0.
// expect: verified
#include <cupel.h>
#include <strings.h>

int main(void) {
  int n = cupel_any(int);
  cupel_assert((ffs(n) == 0) == (n == 0));
}
