// A variable that is never read still holds whichever block it was given.
// expect: verified
#include <stdlib.h>

int nondet_int(void);

int main(void) {
  void *p = nondet_int() ? malloc(1) : malloc(2);
  exit(0);
}
