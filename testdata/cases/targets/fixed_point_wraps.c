// expect: failed assertion
// flags: --fixedbv
#include <assert.h>
float nondet_float(void);

int main(void) {
  float a = nondet_float();
  assert(a + 1 > a);
}
