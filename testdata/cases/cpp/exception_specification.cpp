// The handler for unexpected exceptions rethrows, and the specification allows bad_exception.
// expect: verified
// flags: -- -std=c++14
#include <cupel.h>
#include <exception>

static void again() { throw; }
static void f() throw(int, std::bad_exception) { throw 'c'; }

int main() {
  std::set_unexpected(again);
  try {
    f();
  } catch (const std::bad_exception &) {
    return 0;
  }
  cupel_assert(false);
}
