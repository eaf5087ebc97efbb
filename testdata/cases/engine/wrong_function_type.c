// A function is called through a pointer of another type.
// expect: failed bad-call
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

static int twice(int x) { return x & 2; }
static int add(int x, int y) { return x & y; }

int main(void) {
  int (*f)(int) = nondet_int() == 3 ? (int (*)(int))(void (*)(void))add : twice;
  return f(1);
}
