// No frame names the rounding mode, so a caller would take it to be unchanged.
// expect: inconclusive unmodelled
#include <cupel.h>
#include <fenv.h>

void round_up(void) cupel_assigns() { fesetround(FE_UPWARD); }
