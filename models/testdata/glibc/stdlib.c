#include "compare.h"
#include <arpa/inet.h>
#include <getopt.h>
#include <inttypes.h>
#include <malloc.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <wchar.h>

static void integers(void) {
  static const char *const texts[] = {"", " ", "-", "+7", "\t\n-12x", "0", "0x", "0x1F", "0X-1", "017", "089", "zZ", "1 2", "2147483648",
                                      "9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809",
                                      "18446744073709551615", "18446744073709551616", "-18446744073709551615", "-18446744073709551616"};
  static const int bases[] = {0, 2, 8, 10, 16, 36};
  char *end;
#define READS(f) (errno = 0, SAME(f(texts[i], &end, bases[b])), SAME(end - texts[i]), SAME(errno))
  EACH(i, texts) EACH(b, bases) READS(strtol), READS(strtoll), READS(strtoul), READS(strtoull), READS(strtoimax), READS(strtoumax);
  wchar_t *stop, wide[] = L" -12.5\x3b1";
  SAME(wcstol(wide, &stop, 8)), SAME(stop - wide), SAME(wcstoll(wide, NULL, 0)), SAME(wcstoul(wide, NULL, 10)), SAME(wcstoull(wide, NULL, 16));
  SAME(real(wcstof(wide, &stop))), SAME(stop - wide), SAME(real(wcstod(wide, NULL)));
  for (int i = 0; i < 13; i++)
    SAME(atoi(texts[i])), SAME(atol(texts[i])), SAME(atoll(texts[i]));
  for (int n = -7; n < 8; n += 7) {
    SAME(abs(n)), SAME(labs(n)), SAME(llabs(n)), SAME(imaxabs(n));
    SAME(div(n, 3).quot), SAME(div(n, -3).rem), SAME(ldiv(n, 3).rem), SAME(lldiv(n, -2).quot), SAME(imaxdiv(n, 4).rem);
  }
}

static int rising(const void *a, const void *b) { return *(const short *)a - *(const short *)b; }
static int directed(const void *a, const void *b, void *sign) { return *(int *)sign * rising(a, b); }

static void sorting(void) {
  short values[70];
  for (int count = 0, sign = -1; count <= 70; count += 7) {
    EACH(i, values) values[i] = i * 37 % 71;
    qsort_r(values, count, sizeof *values, directed, &sign), SAME(digest(values, sizeof values));
    qsort(values, count, sizeof *values, rising), SAME(digest(values, sizeof values));
    for (short key = 0, *found; key < 9; key++)
      found = bsearch(&key, values, count, sizeof key, rising), SAME(found ? found - values : -1);
  }
}

static void memory(void) {
  void *aligned = NULL, *blocks[] = {malloc(3), calloc(2, 3), aligned_alloc(64, 64), memalign(32, 5), reallocarray(NULL, 2, 2)};
  MAY(posix_memalign(&aligned, 128, 1)), SAME((uintptr_t)aligned % 128), SAME(posix_memalign(&aligned, 12, 1)), free(aligned);
  EACH(i, blocks) MAY(!blocks[i]);
  SAME(digest(blocks[1], 6)), SAME((uintptr_t)blocks[2] % 64), SAME(malloc_usable_size(blocks[0]) >= 3);
  blocks[1] = realloc(blocks[1], 9), MAY(!blocks[1]), SAME(digest(blocks[1], 6));
  SAME(!calloc(SIZE_MAX / 2, 3)), SAME(errno);
  EACH(i, blocks) free(blocks[i]);
}

static void options(void) {
  static const char *const lists[] = {"ab:c::", ":ab:", "+ab:", "-ab:"};
  static const char *const lines[][7] = {
      {"p", "-a", "-b", "1", "x", "-c2", "y"}, {"p", "x", "-ab3", "y", "--", "-a", "z"}, {"p", "-z", "-", "-ac", "x", "y", "-b"},
      {"p", "--size=3", "x", "--si", "4", "--flag", "--s"}, {"p", "--flag=1", "--sort", "--sort=up", "--none", "x", "--size"}};
  static int flag;
  static const struct option longs[] = {{"size", 1, NULL, 's'}, {"sort", 2, NULL, 'o'}, {"flag", 0, &flag, 7}, {0}};
  EACH(i, lists) EACH(j, lines) {
    char *argv[8] = {0};
    memcpy(argv, lines[j], sizeof lines[j]);
    optind = opterr = 0;
    for (int c = 0, index = -1; c != -1;) {
      c = j < 3 ? getopt(7, argv, lists[i]) : getopt_long(7, argv, lists[i], longs, &index);
      SAME(c), SAME(optind), SAME(text(optarg)), SAME(c == '?' || c == ':' ? optopt : 0), SAME(index), SAME(flag);
    }
    EACH(k, argv) SAME(text(argv[k]));
  }
}

static void calendar(void) {
  static const time_t times[] = {0, -1, 86399, 951782400, 951868800, 1709251199, 4107542400, -2208988800, 253402300799};
  EACH(i, times) {
    struct tm date;
    char line[26];
    gmtime_r(&times[i], &date), SAME(digest(&date, 9 * sizeof(int))), SAME(text(date.tm_zone)), SAME(gmtime(&times[i])->tm_yday);
    SAME(text(asctime_r(&date, line))), SAME(text(asctime(&date))), SAME(real(difftime(times[i], 7)));
    date.tm_mon -= 14, date.tm_mday += 45, date.tm_sec = -1;
    SAME(timegm(&date)), SAME(digest(&date, 9 * sizeof(int)));
  }
}

static void addresses(void) {
  static const char *const texts[] = {"1.2.3.4", "255.255.255.255", "256.1.1.1", "01.2.3.4", "1.2.3", "1.2.3.4.5", "0x7f.1", "1.2.3.4 x", "", "1..2", "4294967296"};
  EACH(i, texts) {
    struct in_addr address = {7};
    char line[INET_ADDRSTRLEN];
    SAME(inet_pton(AF_INET, texts[i], &address)), SAME(address.s_addr), SAME(inet_aton(texts[i], &address)), SAME(address.s_addr);
    SAME(inet_addr(texts[i])), SAME(text(inet_ntoa(address))), SAME(text(inet_ntop(AF_INET, &address, line, 8)));
  }
  SAME(htons(0x1234)), SAME(ntohs(0x1234)), SAME(htonl(0x12345678)), SAME(ntohl(0x12345678));
}

static void jumps(void) {
  static jmp_buf plain;
  static sigjmp_buf masked;
  volatile int round = 0;
  switch (setjmp(plain)) {
  case 0: longjmp(plain, round++);
  case 1: SAME(round++), _longjmp(plain, 5);
  default: SAME(round);
  }
  if (!sigsetjmp(masked, 1))
    round = 9, siglongjmp(masked, 1);
  SAME(round);
}

static void handle(int number) { SAME(number); }

static void signals(void) {
  SAME(signal(SIGINT, handle) == SIG_ERR), SAME(raise(SIGINT)), SAME(signal(SIGINT, SIG_IGN) == handle), SAME(raise(SIGINT));
  SAME(signal(SIGKILL, handle) == SIG_ERR), SAME(errno), SAME(raise(0)), SAME(raise(SIGCHLD));
  SAME(__sysv_signal(SIGTERM, handle) == SIG_ERR), SAME(raise(SIGTERM)), SAME(signal(SIGTERM, SIG_DFL) == SIG_DFL);
}

static void first(void) { SAME(1); }
static void second(void) { SAME(2), atexit(first); }

int main(void) {
  integers(), sorting(), options(), calendar(), addresses(), jumps(), signals(), memory();
  atexit(first), atexit(second), at_quick_exit(second);
  exit(0);
}
