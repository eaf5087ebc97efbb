// Only the Boolean in a struct is held to 0 and 1.
// flags: --entry pick
// expect: failed assertion
#include <cupel.h>

struct option { _Bool some; unsigned char value; };

void pick(unsigned char first, struct option o) {
  if (o.some)
    cupel_assert(first != 200 || o.value != 200);
}
