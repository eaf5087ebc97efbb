// expect: inconclusive unmodelled
// flags: --compat esbmc --force-malloc-success
#include <stdlib.h>

int main(void) { __ESBMC_assert(!malloc(-1), "this is not reached"); }
