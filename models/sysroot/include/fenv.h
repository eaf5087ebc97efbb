#ifndef CUPEL_FENV_H
#define CUPEL_FENV_H
#include <bits/cupel.h>
__BEGIN_DECLS

#define FE_TONEAREST 0
#if defined(__x86_64__) || defined(__i386__)
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00
#elif defined(__aarch64__) || defined(__arm__)
#define FE_UPWARD 0x400000
#define FE_DOWNWARD 0x800000
#define FE_TOWARDZERO 0xc00000
#endif

int fegetround(void), fesetround(int);

__END_DECLS
#endif
