// The user's definition wins over a model.
// expect: verified
#include <cupel.h>

int puts(const char *s) { return 77; }

int main(void) { cupel_assert(puts(0) == 77); }
