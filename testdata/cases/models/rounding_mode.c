// fesetround changes how later operations round.
// expect: verified
#include <cupel.h>
#include <fenv.h>
#include <math.h>

int main(void) {
  volatile double one = 1, tiny = 0x1p-60;
  cupel_assert(fegetround() == FE_TONEAREST && one + tiny == 1);
  cupel_assert(fesetround(FE_UPWARD) == 0 && fegetround() == FE_UPWARD && one + tiny > 1);
  cupel_assert(sqrt(3 * one) == 0x1.bb67ae8584cabp0);
  cupel_assert(fesetround(-5) != 0 && fegetround() == FE_UPWARD);
}
