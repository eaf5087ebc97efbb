// What a proof starts with is a value of its type.
// expect: verified
#include <cupel.h>

struct small { long n; _Bool on; };
struct large { long n[3]; _Bool on[2]; };
_Bool on;

int count(struct small s, struct large l, const struct small *p) cupel_requires(cupel_fresh(p, 1)) cupel_ensures(cupel_result <= 4) {
  return on + s.on + l.on[1] + p->on;
}
