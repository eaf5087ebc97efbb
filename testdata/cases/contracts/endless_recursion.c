// Two functions call each other without a smaller measure.
// expect: failed decreases
#include <cupel.h>

int odd(unsigned n) cupel_decreases(n);
int even(unsigned n) cupel_decreases(n) { return n == 0 ? 1 : odd(n - 1); }
int odd(unsigned n) { return n == 0 ? 0 : even(n); }
