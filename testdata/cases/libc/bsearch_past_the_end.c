// The count is wrong, though this search ends before it shows.
// expect: failed bounds
#include <stdlib.h>
static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
int main(void) {
  int sorted[2] = {1, 2}, key = 2;
  return !bsearch(&key, sorted, 3, sizeof key, compare);
}
