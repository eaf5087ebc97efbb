// A callee may write less than its frame allows.
// expect: failed uninitialised
#include <cupel.h>

int parse(int digit, int *value) cupel_requires(cupel_fresh(value, 1)) cupel_assigns(*value) {
  if (digit < '0' || digit > '9')
    return 0;
  *value = digit - '0';
  return 1;
}

int is_odd(int digit) cupel_ensures(cupel_result >= 0) {
  int value;
  parse(digit, &value);
  return value & 1;
}
