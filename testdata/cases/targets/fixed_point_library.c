// expect: inconclusive unmodelled
// flags: --fixedbv
#include <stdlib.h>

int main(void) { return atof("1") > 0; }
