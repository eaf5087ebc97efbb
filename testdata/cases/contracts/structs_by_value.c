// Structs are passed and returned in registers and in memory.
// expect: verified
#include <cupel.h>

struct small { int x, y; };
struct large { long v[5]; };

struct small flip(struct small s) cupel_ensures(cupel_result.x == s.y && cupel_result.y == s.x) { return (struct small){s.y, s.x}; }

struct large first_cleared(struct large l) cupel_ensures(cupel_result.v[0] == 0 && cupel_result.v[4] == cupel_old(l.v[4])) {
  l.v[0] = 0;
  return l;
}

long use(int a) cupel_ensures(cupel_result == a) {
  struct large l = {{1, 2, 3, 4, flip((struct small){0, a}).x}};
  return first_cleared(l).v[4];
}
