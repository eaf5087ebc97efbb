// A test without divisions agrees with the calendar's rule for every year.
// expect: verified
#include <cupel.h>
#include <stdbool.h>
#include <stdint.h>

static bool is_leap(uint16_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

static bool is_leap_quickly(uint16_t year) {
  bool multiple_of_25 = year * 3264175145u <= 171798691u;
  return (year & (multiple_of_25 ? 15 : 3)) == 0;
}

int main(void) {
  uint16_t year = cupel_any(uint16_t);
  cupel_assert(is_leap_quickly(year) == is_leap(year));
}
