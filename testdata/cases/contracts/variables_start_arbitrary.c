// A variable's initialiser says nothing of its value at a call.
// expect: failed ensures
#include <cupel.h>

static int limit = 10;

int allowed(void) cupel_ensures(cupel_result == 10) { return limit; }
