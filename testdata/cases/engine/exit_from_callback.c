// The call before an abort never returns.
// expect: verified
#include <stdlib.h>

int nondet_int(void);

static int quit(const void *a, const void *b) { exit(0); }

int main(void) {
  int a[2] = {0};
  if (nondet_int()) {
    qsort(a, 2, sizeof *a, quit);
    abort();
  }
}
