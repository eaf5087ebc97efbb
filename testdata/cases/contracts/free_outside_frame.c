// A function frees what its contract does not say it may.
// expect: failed assigns
#include <cupel.h>
#include <stdlib.h>

void drop(char *p) cupel_requires(cupel_fresh(p, 1)) cupel_assigns(*p) { free(p); }
