#ifndef CUPEL_SETJMP_H
#define CUPEL_SETJMP_H
#include <bits/cupel.h>
__BEGIN_DECLS

typedef void *jmp_buf[32];
int setjmp(jmp_buf) __attribute__((__returns_twice__));
__NORETURN void longjmp(jmp_buf, int);

__END_DECLS
#endif
