/* The rounding direction is exact. Arithmetic sets no flags here, so asking about them is not modelled. */
#include <cupel_libc.h>

#if defined(__x86_64__) || defined(__i386__)
#define MODES 0xc00, 0, 0x800, 0x400
#elif defined(__aarch64__) || defined(__arm__)
#define MODES 0xc00000, 0, 0x400000, 0x800000
#elif defined(__riscv)
#define MODES 1, 0, 3, 2
#elif defined(__powerpc__) || defined(__mips__) || defined(__s390__)
#define MODES 1, 0, 2, 3
#else
#define MODES 0, 0, 0, 0
#endif

/* The target's FE_TOWARDZERO, FE_TONEAREST, FE_UPWARD and FE_DOWNWARD: the order of FLT_ROUNDS. */
static const int modes[] = {MODES};

static _Thread_local int raised;

MODEL int fegetround(void) { return modes[__cupel_get_rounding()]; }

/* For some targets, clang compiles all arithmetic to round to nearest. */
static bool direction_is_followed(void) {
  volatile float one = 1, tiny = 0x1p-30f;
  int kept = __cupel_get_rounding();
  __cupel_set_rounding(UPWARD);
  volatile float sum = one + tiny;
  __cupel_set_rounding(kept);
  return sum != one;
}

MODEL int fesetround(int wanted) {
  if (modes[UPWARD] == 0 || !direction_is_followed()) {
    if (wanted != modes[TO_NEAREST])
      __cupel_unmodelled("rounding directions on this target");
    return 0;
  }
  for (int direction = 0; direction < 4; direction++)
    if (modes[direction] == wanted) {
      __cupel_set_rounding(direction);
      return 0;
    }
  return 1;
}

MODEL int feclearexcept(int flags) { return raised &= ~flags, 0; }
MODEL int feraiseexcept(int flags) { return raised |= flags, 0; }

MODEL int fetestexcept(int flags) {
  if (flags & ~raised)
    __cupel_unmodelled("the exception flags that arithmetic on floats sets");
  return flags;
}

/* Every target's fenv_t has room for this. */
typedef struct {
  unsigned char direction, raised[3];
} fenv_t;

MODEL int fegetenv(fenv_t *saved) {
  *saved = (fenv_t){__cupel_get_rounding(), {raised, raised >> 8, raised >> 16}};
  return 0;
}

MODEL int feholdexcept(fenv_t *saved) { return fegetenv(saved), raised = 0; }

MODEL int fesetenv(const fenv_t *saved) {
  static const fenv_t initial = {TO_NEAREST};
  saved = saved == (const fenv_t *)-1 ? &initial : saved;
  __cupel_set_rounding(saved->direction);
  raised = saved->raised[0] | saved->raised[1] << 8 | saved->raised[2] << 16;
  return 0;
}

MODEL int feupdateenv(const fenv_t *saved) {
  int since = raised;
  return fesetenv(saved), feraiseexcept(since);
}
