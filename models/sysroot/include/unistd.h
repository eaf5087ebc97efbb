#ifndef CUPEL_UNISTD_H
#define CUPEL_UNISTD_H
#include <bits/cupel.h>
__BEGIN_DECLS

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2

extern char *optarg;
extern int optind, opterr, optopt;

ssize_t read(int, void *, size_t), write(int, const void *, size_t);
off_t lseek(int, off_t, int);
int close(int), isatty(int), unlink(const char *), usleep(unsigned), getopt(int, char *const *, const char *);
unsigned sleep(unsigned);
pid_t getpid(void);
__NORETURN void _exit(int);

__END_DECLS
#endif
