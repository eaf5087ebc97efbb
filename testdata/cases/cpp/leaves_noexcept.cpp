// An exception leaves a noexcept function, though a handler waits outside.
// expect: failed exception
#include <cupel.h>

static void check(int n) {
  if (n == 3)
    throw n;
}

static void quiet(int n) noexcept { check(n); }

int main() {
  try {
    quiet(cupel_any(int));
  } catch (int) {
  }
}
