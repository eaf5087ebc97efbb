// Clang rounds to nearest on this target whatever the direction, so nothing may be concluded.
// expect: inconclusive unmodelled
// flags: --target thumbv7m-none-eabi
#include <cupel.h>
#include <fenv.h>

int main(void) {
  volatile float tiny = 0x1p-30f;
  fesetround(FE_UPWARD);
  cupel_assert(1.0f + tiny == 1.0f);
}
