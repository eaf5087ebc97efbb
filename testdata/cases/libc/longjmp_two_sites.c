// Jumps go to the right one of two sites, and of two calls of one function.
// expect: verified
#include <cupel.h>
#include <setjmp.h>

static int nest(jmp_buf *outer, int depth, int level) {
  jmp_buf first, second;
  int kept = depth + 10;
  if (setjmp(first))
    return kept;
  if (setjmp(second))
    return -kept;
  if (depth < 1)
    return nest(&second, depth + 1, level);
  longjmp(level == 0 ? *outer : level == 1 ? first : second, 1);
}

int main(void) {
  int level = cupel_any(unsigned char) % 3;
  cupel_assert(nest(0, 0, level) == (level == 0 ? -10 : level == 1 ? 11 : -11));
}
