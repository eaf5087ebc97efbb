// %d is given a size_t.
// expect: failed format
#include <stdio.h>

int main(void) { printf("%d\n", sizeof(int)); }
