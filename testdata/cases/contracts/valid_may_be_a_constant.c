// A pointer that a contract describes may be to a constant that the function names.
// expect: failed ensures
#include <cupel.h>

const int fallback = 7;

int is_custom(const int *setting) cupel_requires(cupel_valid(setting, 1)) cupel_ensures(cupel_result == 1) {
  return setting != &fallback;
}
