// A pointer to a method may be to a virtual one or not, and a right downcast passes.
// expect: verified
#include <cupel.h>

struct base {
  virtual int kind() { return 1; }
  int plain() { return 2; }
};

struct other { virtual ~other() = default; };
struct derived : other, base { int kind() override { return 3; } };

int main() {
  derived d;
  base &b = d;
  bool is_virtual = cupel_any(bool);
  int (base::*method)() = is_virtual ? &base::kind : &base::plain;
  cupel_assert((static_cast<derived &>(b).*method)() == (is_virtual ? 3 : 2));
}
