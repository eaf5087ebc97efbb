/* What all the bundled headers share. */
#ifndef CUPEL_BITS_H
#define CUPEL_BITS_H
#include <stddef.h>

#ifdef __cplusplus
#define __BEGIN_DECLS extern "C" {
#define __END_DECLS }
#else
#define __BEGIN_DECLS
#define __END_DECLS
#endif
#define __NORETURN __attribute__((__noreturn__))

typedef __PTRDIFF_TYPE__ ssize_t;
typedef long off_t, clock_t, suseconds_t;
typedef int pid_t, clockid_t;
typedef unsigned mode_t, uid_t, gid_t;
#ifdef __linux__
typedef long time_t;
#else
typedef long long time_t;
#endif
typedef __builtin_va_list __va_arguments;

#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2

#endif
