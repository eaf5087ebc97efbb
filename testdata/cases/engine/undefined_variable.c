// A variable that nothing defines could hold anything.
// expect: inconclusive unmodelled
#include <assert.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

int nondet_int(void);
unsigned nondet_uint(void);

extern int limit;

int main(void) { assert(nondet_int() != 4 || limit > 0); }
