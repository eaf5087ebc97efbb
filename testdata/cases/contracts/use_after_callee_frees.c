// A block that a contract may free is not to be used.
// expect: failed dangling
#include <cupel.h>

void drop(char *p) cupel_requires(cupel_fresh(p, 1)) cupel_frees(p);

char late(char *p) cupel_requires(cupel_fresh(p, 1)) cupel_frees(p) {
  drop(p);
  return *p;
}
