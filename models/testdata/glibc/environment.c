/* Whatever the real calls do here, the models must allow. */
#include "compare.h"
#include <arpa/inet.h>
#include <err.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

static void bytes(const char *start, size_t size) {
  for (size_t i = 0; i < size; i++)
    MAY(start[i]);
}

static int scan(FILE *file, const char *format, ...) {
  va_list list;
  va_start(list, format);
  int result = file ? vfscanf(file, format, list) : vscanf(format, list);
  va_end(list);
  return result;
}

static void streams(void) {
  char line[8], *grown = NULL;
  size_t size = 0;
  int n;
  fpos_t mark;
  MAY(!fopen("missing", "r")), MAY(errno);
  FILE *file = fopen("data", "w+");
  MAY(!file), MAY(setvbuf(file, NULL, _IOFBF, 0)), MAY(fileno(file));
  MAY(fputs("one\ntwo is long\n12 ab\nrest;", file)), MAY(fputc('x', file)), MAY(putc('y', file)), MAY(fwrite("zz", 1, 2, file));
  MAY(fflush(file)), MAY(ftell(file)), rewind(file), MAY(fgetpos(file, &mark));
  MAY(!fgets(line, sizeof line, file)), bytes(line, 5), MAY(!fgets(line, sizeof line, file)), bytes(line, 8);
  MAY(getline(&grown, &size, file)), MAY(size), bytes(grown, 6);
  MAY(fscanf(file, "%d", &n)), MAY(n), MAY(scan(file, "%3s", line)), bytes(line, 3);
  MAY(fgetc(file)), SAME(ungetc('q', file)), SAME(getc(file)), MAY(getdelim(&grown, &size, ';', file)), bytes(grown, 6), free(grown);
  MAY(fread(line, 3, 2, file)), bytes(line, 3), MAY(feof(file)), MAY(ferror(file)), SAME(fgetc(file)), clearerr(file), SAME(feof(file));
  MAY(fseek(file, 1, SEEK_SET)), MAY(fsetpos(file, &mark)), MAY(fseeko64(file, 2, SEEK_SET)), MAY(ftello64(file)), flockfile(file), funlockfile(file);
  MAY(!freopen("data", "r", file)), setbuf(file, NULL), SAME(fputc('x', file)), SAME(ferror(file)), MAY(fclose(file));
  file = tmpfile(), MAY(!file), MAY(fwprintf(file, L"%d", 10)), MAY(fclose(file));
  file = popen("exit 3", "r"), MAY(!file), MAY(pclose(file)), MAY(system("exit 2"));
  MAY(puts("a")), MAY(putchar('\n')), MAY(scanf("%d", &n)), SAME(scan(NULL, "%d", &n) > 1), MAY(getchar());
  MAY(fputs("a", stderr)), perror("a test"), warn("%d", 1), warnx("%d", 1);
}

static void descriptors(void) {
  char line[4];
  int ends[2], file = open("data", O_RDWR);
  MAY(file), MAY(read(file, line, 4)), bytes(line, 4), MAY(write(file, "ab", 2)), MAY(lseek(file, 0, SEEK_END)), MAY(read(file, line, 4));
  MAY(pread(file, line, 2, 1)), MAY(pwrite(file, "c", 1, 0)), MAY(pread64(file, line, 2, 1)), MAY(pwrite64(file, "c", 1, 0));
  MAY(lseek64(file, 1, SEEK_CUR)), MAY(fsync(file)), MAY(isatty(file)), MAY(dup(file)), MAY(dup2(file, 40));
  MAY(!fdopen(40, "r")), MAY(close(file)), SAME(close(-1)), SAME(errno), MAY(creat("other", 0600)), MAY(access("other", R_OK));
  MAY(rename("other", "third")), MAY(unlink("third")), MAY(remove("data")), MAY(rmdir("missing")), MAY(pipe(ends)), MAY(ends[0]), MAY(ends[1]);
}

/* Both ends of the connection are this program's own. */
static void sockets(void) {
  struct sockaddr address = {AF_UNIX, "socket"};
  socklen_t size = sizeof address, option_size = sizeof(int);
  char line[4];
  int server = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0), on = 1;
  MAY(server), MAY(client), MAY(setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on));
  MAY(getsockopt(server, SOL_SOCKET, SO_TYPE, &on, &option_size)), MAY(on), MAY(option_size);
  MAY(bind(server, &address, size)), MAY(listen(server, 1)), MAY(connect(client, &address, size));
  MAY(getsockname(server, &address, &size)), MAY(size), MAY(getpeername(client, &address, &size)), MAY(size);
  int peer = accept(server, &address, &size);
  MAY(peer), MAY(size), MAY(send(client, "abc", 3, 0)), MAY(recv(peer, line, 4, 0)), bytes(line, 3);
  MAY(sendto(client, "d", 1, 0, NULL, 0)), MAY(recvfrom(peer, line, 4, 0, NULL, NULL)), MAY(shutdown(peer, SHUT_RDWR));
}

static void variables(void) {
  static char setting[] = "SECOND=2";
  MAY(!getenv("CUPEL_UNSET")), MAY(setenv("FIRST", "1", 1)), MAY(setenv("FIRST", "x", 0)), SAME(text(getenv("FIRST")));
  MAY(putenv(setting)), setting[7] = '3', SAME(text(secure_getenv("SECOND"))), SAME(unsetenv("FIRST")), SAME(!getenv("FIRST"));
  SAME(setenv("A=B", "", 1)), SAME(errno), SAME(clearenv()), SAME(!getenv("PATH")), bytes(strerror(ENOENT), 26), bytes(strsignal(9), 7);
  char words[8];
  int __xpg_strerror_r(int, char *, size_t);
  MAY(*strerror_r(EIO, words, sizeof words)), MAY(__xpg_strerror_r(EIO, words, sizeof words)), bytes(words, sizeof words);
}

static void clocks(void) {
  struct timespec now, moment = {0, 1};
  struct timeval coarse;
  struct tm date;
  char line[8];
  time_t then = 1e9;
  MAY(time(NULL)), MAY(clock()), MAY(getpid()), MAY(sleep(0)), MAY(usleep(1)), MAY(nanosleep(&moment, NULL));
  MAY(clock_nanosleep(CLOCK_MONOTONIC, 0, &moment, NULL));
  for (int clock = CLOCK_REALTIME; clock <= CLOCK_MONOTONIC; clock++)
    SAME(clock_gettime(clock, &now)), MAY(now.tv_sec), MAY(now.tv_nsec);
  SAME(timespec_get(&now, TIME_UTC)), SAME(gettimeofday(&coarse, NULL)), MAY(coarse.tv_usec), tzset();
  localtime_r(&then, &date), MAY(date.tm_year), MAY(date.tm_hour), MAY(localtime(&then)->tm_mday), MAY(*ctime(&then));
  MAY(strftime(line, sizeof line, "%Y", &date)), bytes(line, 5);
  date = (struct tm){.tm_mday = 33, .tm_year = 100}, MAY(mktime(&date)), SAME(date.tm_mon);
}

static void chance(void) {
  unsigned state = 1;
  char noise[2];
  srand(1), srandom(2), srand48(3), MAY(rand()), MAY(random()), MAY(lrand48()), MAY(rand_r(&state)), MAY(state), MAY(real(drand48()));
  MAY(getrandom(noise, 2, 0)), bytes(noise, 2);
}

int main(void) {
  streams(), descriptors(), sockets(), clocks(), chance(), variables();
  errx(0, "%s", "done");
}
