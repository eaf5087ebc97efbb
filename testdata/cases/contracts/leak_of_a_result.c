// A callee's fresh result is the caller's to free.
// expect: failed leak
#include <cupel.h>
#include <stdlib.h>

int *make(void) cupel_ensures(!cupel_result || cupel_fresh(cupel_result, 1)) { return calloc(1, sizeof(int)); }

int can_make(void) cupel_ensures(cupel_result >= 0) { return make() != 0; }
