// expect: verified
#include <assert.h>
int nondet_int(void);

int main(void) {
  int a = nondet_int(), b = nondet_int();
  assert(__CPROVER_overflow_plus(a, b) == ((long long)a + b != (int)((unsigned)a + b)));
  assert(__CPROVER_overflow_minus(0u, 1u) && !__CPROVER_overflow_mult((char)100, (char)100));
  assert(__CPROVER_overflow_unary_minus(a) == (a == -2147483647 - 1));
  assert(__CPROVER_overflow_shl(1, 31) && !__CPROVER_overflow_shl(1u, 31));
}
