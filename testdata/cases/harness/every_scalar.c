// cupel_any can give the extremes of every scalar type at once.
// expect: failed assertion
#include <cupel.h>
#include <float.h>
#include <limits.h>

int main(void) {
  cupel_assume(cupel_any(_Bool) && cupel_any(char) == CHAR_MAX && cupel_any(signed char) == SCHAR_MIN);
  cupel_assume(cupel_any(unsigned short) == USHRT_MAX && cupel_any(const int) == INT_MIN);
  cupel_assume(cupel_any(unsigned long) == ULONG_MAX && cupel_any(long long) == LLONG_MIN);
  cupel_assume(cupel_any(unsigned __int128) == (unsigned __int128)-1);
  cupel_assume(cupel_any(float) == FLT_MAX && cupel_any(double) == DBL_MIN && cupel_any(long double) == LDBL_MAX);
  cupel_assert(0);
}
