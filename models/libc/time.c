/* Clocks, and the calendar. The time zone is arbitrary. */
#include <cupel_libc.h>
#include <cupel_threads.h>

#if defined(__linux__) || defined(__APPLE__)
typedef long time_t;
#define HAS_ZONE
#else
typedef long long time_t;
#endif

struct timespec {
  time_t seconds;
  long fraction;
};

struct tm {
  int second, minute, hour, day, month, year, weekday, yearday, summer;
#ifdef HAS_ZONE
  long offset;
  const char *zone;
#endif
};

enum { MILLION = 1000000, BILLION = 1000 * MILLION, DAY = 86400, EOVERFLOW = 75 };

/* Linux keeps time as 63 bits of nanoseconds. */
static time_t any_seconds(const char *name) {
  long long seconds = __cupel_any_longlong(name);
  __cupel_assume((seconds >= 0) & (seconds <= (sizeof(time_t) == 4 ? INT32_MAX : INT64_MAX / BILLION)));
  return seconds;
}

MODEL time_t time(time_t *result) {
  time_t now = any_seconds("time()");
  if (result)
    *result = now;
  return now;
}

MODEL long clock(void) {
  static _Thread_local long last;
  return last = any_size(last, LONG_MAX, "clock()");
}

/* Every clock but the real-time one is monotonic. */
MODEL int clock_gettime(int clock, struct timespec *result) {
  enum { CLOCKS = 12, REAL_TIME = 0, COARSE_REAL_TIME = 5 };
  static _Thread_local struct timespec last[CLOCKS];
  struct timespec now = {any_seconds("the clock's seconds"), any_int(0, BILLION - 1, "the clock's nanoseconds")};
  if (!within(clock, 0, CLOCKS - 1)) {
    if (__cupel_call_fails("clock_gettime fails"))
      return -1;
  } else if (clock != REAL_TIME && clock != COARSE_REAL_TIME) {
    __cupel_assume((now.seconds > last[clock].seconds) | ((now.seconds == last[clock].seconds) & (now.fraction >= last[clock].fraction)));
    last[clock] = now;
  }
  *result = now;
  return 0;
}

MODEL int timespec_get(struct timespec *result, int base) { return base == 1 && clock_gettime(0, result) == 0; }

MODEL int gettimeofday(struct timespec *result, void *zone) {
  if (result)
    *result = (struct timespec){any_seconds("the clock's seconds"), any_int(0, MILLION - 1, "the clock's microseconds")};
  return 0;
}

MODEL int nanosleep(const struct timespec *wanted, struct timespec *left) {
  if (wanted->seconds < 0 || (unsigned long)wanted->fraction >= BILLION)
    return errno = EINVAL, -1;
  /* Threads sleep in loops that resume it, which would never end. Only a handler can interrupt. */
  if ((__cupel_thread_count() > 1 && !__cupel_mentions("signal") && !__cupel_mentions("sigaction")) || !__cupel_call_fails("nanosleep is interrupted"))
    return 0;
  if (left)
    *left = (struct timespec){any_size(0, wanted->seconds, "the seconds left"), any_int(0, BILLION - 1, "the nanoseconds left")};
  return -1;
}

MODEL int clock_nanosleep(int clock, int absolute, const struct timespec *wanted, struct timespec *left) {
  int before = errno, error = nanosleep(wanted, absolute ? NULL : left) ? errno : 0;
  errno = before;
  return error;
}

MODEL double difftime(time_t later, time_t earlier) { return (long double)later - earlier; }

static long long floor_divide(long long a, int b) { return a / b - (a % b < 0); }

/* Days from 1970 to the first of a month. Years are counted from March, so that leap days come last. */
static long long days_before(long long year, int month) {
  year -= month < 2;
  return 365 * year + floor_divide(year, 4) - floor_divide(year, 100) + floor_divide(year, 400) + (153 * ((month + 10) % 12) + 2) / 5 -
         719468;
}

MODEL struct tm *gmtime_r(const time_t *when, struct tm *result) {
  long long days = floor_divide(*when, DAY), year = 1970 + floor_divide(400 * days, 146097);
  year += (days >= days_before(year + 1, 0)) - (days < days_before(year, 0));
  if (year - 1900 != (int)(year - 1900))
    return errno = EOVERFLOW, NULL;
  int seconds = *when - days * DAY, month = 0;
  for (int later = 1; later < 12; later++)
    month += days >= days_before(year, later);
  *result = (struct tm){
      seconds % 60, seconds / 60 % 60, seconds / 3600, days - days_before(year, month) + 1, month, year - 1900,
      days + 4 - 7 * floor_divide(days + 4, 7), days - days_before(year, 0),
#ifdef HAS_ZONE
      .zone = "GMT",
#endif
  };
  return result;
}

static time_t settle(struct tm *date, int offset) {
  long long years = floor_divide(date->month, 12),
            days = days_before(date->year + 1900LL + years, date->month - 12 * years) + date->day - 1;
  long long seconds = days * DAY + date->hour * 3600LL + date->minute * 60LL + date->second;
  time_t local = seconds;
  if (local != seconds || !gmtime_r(&local, date))
    return errno = EOVERFLOW, -1;
  return seconds - offset;
}

MODEL time_t timegm(struct tm *date) { return settle(date, 0); }

static int any_offset(void) { return any_int(-DAY, DAY, "the time zone's offset"); }

static void set_zone(struct tm *date, int offset) {
  date->summer = __cupel_hidden() & 1;
#ifdef HAS_ZONE
  date->offset = offset, date->zone = __cupel_string(6, "the time zone's name");
#endif
}

MODEL time_t mktime(struct tm *date) {
  int offset = any_offset();
  time_t result = settle(date, offset);
  set_zone(date, offset);
  return result;
}

/* Any date will do, and costs no division. */
MODEL struct tm *localtime_r(const time_t *when, struct tm *result) {
  bool ordinary = (unsigned long long)*when <= INT64_MAX / BILLION;
  if (!ordinary && __cupel_call_fails("localtime fails"))
    return NULL;
  __cupel_approximates("the local time");
  *result = (struct tm){
      any_int(0, 60, "tm_sec"), any_int(0, 59, "tm_min"), any_int(0, 23, "tm_hour"), any_int(1, 31, "tm_mday"), any_int(0, 11, "tm_mon"),
      ordinary ? any_int(69, 362, "tm_year") : __cupel_any_int("tm_year"), any_int(0, 6, "tm_wday"), any_int(0, 365, "tm_yday"),
  };
  set_zone(result, any_offset());
  return result;
}

static struct tm shared_date;

MODEL struct tm *gmtime(const time_t *when) { return gmtime_r(when, &shared_date); }
MODEL struct tm *localtime(const time_t *when) { return localtime_r(when, &shared_date); }
MODEL void tzset(void) {}

enum { ASCTIME_SIZE = 26 };

MODEL char *asctime_r(const struct tm *date, char *to) {
  REQUIRE(within(date->weekday, 0, 6) & within(date->month, 0, 11) & within(date->day, 1, 31) & within(date->hour, 0, 23) &
              within(date->minute, 0, 59) & within(date->second, 0, 60) & within(date->year, -900, 8099),
          "a member of the date is outside its normal range");
  snprintf(to, ASCTIME_SIZE, "%.3s %.3s%3d %.2d:%.2d:%.2d %d\n", &"SunMonTueWedThuFriSat"[3 * date->weekday],
           &"JanFebMarAprMayJunJulAugSepOctNovDec"[3 * date->month], date->day, date->hour, date->minute, date->second, 1900 + date->year);
  return to;
}

MODEL char *asctime(const struct tm *date) {
  static char text[ASCTIME_SIZE];
  return asctime_r(date, text);
}

MODEL char *ctime(const time_t *when) { return localtime(when) ? asctime(&shared_date) : NULL; }

MODEL size_t strftime(char *to, size_t size, const char *format, const struct tm *date) {
  strlen(format);
  __cupel_readable(date, sizeof *date);
  if (size == 0)
    return 0;
  __cupel_approximates("the text that strftime writes");
  size_t length = any_size(0, size - 1, "strftime()");
  __cupel_receive(to, size, length, "the date's text");
  to[length] = 0;
  return length;
}
