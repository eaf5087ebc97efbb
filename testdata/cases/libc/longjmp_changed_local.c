// A local that is not volatile, and changes after setjmp, is indeterminate after longjmp.
// expect: failed uninitialised
#include <setjmp.h>

static jmp_buf escape;

int main(void) {
  int stage = 0;
  if (setjmp(escape))
    return stage == 1;
  stage = 1;
  longjmp(escape, 1);
}
