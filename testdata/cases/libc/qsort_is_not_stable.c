// Equal elements may change places.
// expect: failed assertion
#include <cupel.h>
#include <stdlib.h>

static int by_key(const void *a, const void *b) { return *(const char *)a - *(const char *)b; }

int main(void) {
  char records[2][2] = {{1, 'a'}, {1, 'b'}};
  qsort(records, 2, sizeof *records, by_key);
  cupel_assert(records[0][1] == 'a');
}
