// Two fresh ranges must not overlap.
// expect: failed requires
#include <cupel.h>

void copy(char *to, const char *from) cupel_requires(cupel_fresh(to, 4) && cupel_fresh(from, 4)) cupel_assigns(cupel_elements(to, 4));

void shift(char *p) cupel_requires(cupel_fresh(p, 8)) cupel_assigns(cupel_object(p)) { copy(p, p + 3); }
