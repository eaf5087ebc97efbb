// C++ has cupel.h, and needs no declaration of __CPROVER_assume.
// expect: verified
#include <cupel.h>

enum class Level : unsigned char { low, high };

template <class T> static T any() { return cupel_any(T); }

int main() {
  int n = any<int>();
  __CPROVER_assume(n > 0);
  Level level = cupel_any(Level);
  cupel_assume(level <= Level::high);
  cupel_assert(n - static_cast<int>(level) >= 0 && cupel_any(char16_t) <= 0xffff);
}
