// Converting between day numbers and Gregorian dates, over SIZE years from 1970: the round trip
// is exact, and the next day number is the calendar's next day.
// expect: verified
// large: -DSIZE=120
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 12
#endif

int nondet_int(void);

struct date { int year, month, day; };

static bool is_leap(int year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }

static int month_length(int year, int month) {
  static const uint8_t lengths[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
  return lengths[month - 1] + (month == 2 && is_leap(year));
}

static int to_days(struct date d) {
  int year = d.year - (d.month <= 2), from_march = (d.month + 9) % 12;
  return year * 365 + year / 4 - year / 100 + year / 400 + (153 * from_march + 2) / 5 + d.day - 719469;
}

static struct date from_days(int days) {
  int quarters = 4 * (days + 719468) + 3;
  int century = quarters / 146097, in_century = quarters % 146097 | 3;
  int year = 100 * century + in_century / 1461;
  int fifths = in_century % 1461 / 4 * 5 + 2;
  int month = (fifths / 153 + 2) % 12 + 1;
  return (struct date){year + (month <= 2), month, fifths % 153 / 5 + 1};
}

static struct date tomorrow(struct date d) {
  if (d.day < month_length(d.year, d.month)) return (struct date){d.year, d.month, d.day + 1};
  if (d.month < 12) return (struct date){d.year, d.month + 1, 1};
  return (struct date){d.year + 1, 1, 1};
}

int main(void) {
  int days = nondet_int();
  __CPROVER_assume(days >= 0 && days < SIZE * 365);
  struct date d = from_days(days);
  assert(d.month >= 1 && d.month <= 12);
  assert(d.day >= 1 && d.day <= month_length(d.year, d.month));
  assert(to_days(d) == days);
  assert(to_days(tomorrow(d)) == days + 1);
  return 0;
}
