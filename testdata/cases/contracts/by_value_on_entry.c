// In a postcondition, a struct that is passed in memory has its value on entry too.
// expect: failed ensures
#include <cupel.h>

struct wide { long a, b, c; };

long first(struct wide w) cupel_ensures(cupel_result == w.a) {
  w.a = 5;
  return 5;
}
