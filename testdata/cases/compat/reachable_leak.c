// expect: failed leak
// flags: --compat esbmc --memory-leak-check
#include <stdlib.h>
void *kept;

int main(void) { kept = malloc(1); }
