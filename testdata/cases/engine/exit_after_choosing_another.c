// A variable that is never read is overwritten with one of two pointers.
// expect: failed leak
#include <stdlib.h>

int nondet_int(void);
void *spare, *other;

int main(void) {
  void *p = malloc(1);
  p = nondet_int() ? spare : other;
  exit(0);
}
