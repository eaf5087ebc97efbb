#ifndef CUPEL_TIME_H
#define CUPEL_TIME_H
#include <bits/cupel.h>
__BEGIN_DECLS

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

struct tm {
  int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
#ifdef __linux__
  long tm_gmtoff;
  const char *tm_zone;
#endif
};

clock_t clock(void);
time_t time(time_t *), mktime(struct tm *);
double difftime(time_t, time_t);
int clock_gettime(clockid_t, struct timespec *), nanosleep(const struct timespec *, struct timespec *);
struct tm *gmtime(const time_t *), *gmtime_r(const time_t *, struct tm *);
struct tm *localtime(const time_t *), *localtime_r(const time_t *, struct tm *);
char *asctime(const struct tm *), *ctime(const time_t *);
size_t strftime(char *, size_t, const char *, const struct tm *);

__END_DECLS
#endif
