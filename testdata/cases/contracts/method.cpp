// A method and a function in a namespace have contracts.
// expect: verified
#include <cupel.h>

namespace maths {
int clamp(int x, int top) cupel_requires(top >= 0) cupel_ensures(0 <= cupel_result && cupel_result <= top);
int clamp(int x, int top) { return x < 0 ? 0 : x > top ? top : x; }
}

struct Gauge {
  int level;
  int set(int x) cupel_requires(cupel_fresh(this, 1)) cupel_assigns(level) cupel_ensures(level <= 9 && cupel_result == cupel_old(level)) {
    int before = level;
    level = maths::clamp(x, 9);
    return before;
  }
};

int use(Gauge *g) cupel_requires(cupel_fresh(g, 1)) cupel_assigns(*g) cupel_ensures(g->level <= 9) { return g->set(20); }
