// No handler sees a longjmp.
// expect: verified
#include <csetjmp>
#include <cupel.h>

static std::jmp_buf escape;

static void leave() { std::longjmp(escape, 1); }

static void guarded() {
  try {
    leave();
  } catch (...) {
    cupel_assert(false);
  }
}

int main() {
  if (setjmp(escape) == 0)
    guarded(), cupel_assert(false);
}
