#include <cupel_model.h>

/* The target's FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD and FE_DOWNWARD: the order of FLT_ROUNDS. */
static int mode(int direction) {
#if defined(__x86_64__) || defined(__i386__)
  static const int modes[] = {0xc00, 0, 0x800, 0x400};
  return modes[direction];
#elif defined(__aarch64__) || defined(__arm__)
  static const int modes[] = {0xc00000, 0, 0x400000, 0x800000};
  return modes[direction];
#else
  __cupel_unmodelled("rounding modes on this target");
#endif
}

MODEL int fegetround(void) { return mode(__cupel_get_rounding()); }

MODEL int fesetround(int wanted) {
  for (int direction = 0; direction < 4; direction++)
    if (mode(direction) == wanted) {
      __cupel_set_rounding(direction);
      return 0;
    }
  return 1;
}
