// The function that called setjmp has returned.
// expect: failed dangling
#include <setjmp.h>

static jmp_buf escape;

static int arm(void) {
  if (setjmp(escape))
    return 1;
  return 0;
}

int main(void) {
  if (arm() == 0)
    longjmp(escape, 1);
}
