// One of two objects is cast to the other's class, which has the same size.
// expect: failed bad-cast
#include <cupel.h>

struct shape { virtual ~shape() = default; };
struct circle : shape { int radius = 1; };
struct square : shape { int side = 2; };

int main() {
  circle c;
  square s;
  shape *chosen = cupel_any(bool) ? static_cast<shape *>(&c) : &s;
  return static_cast<circle *>(chosen)->radius == 0;
}
