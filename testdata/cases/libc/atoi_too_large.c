// atoi cannot report a number that does not fit.
// expect: failed overflow
#include <stdlib.h>

int main(void) { return atoi("2147483648") == 0; }
