// What a function allocates and neither frees nor hands over has leaked.
// expect: failed leak
#include <cupel.h>
#include <stdlib.h>

int *make(int x) cupel_ensures(!cupel_result || cupel_fresh(cupel_result, 1)) {
  int *p = malloc(sizeof *p);
  if (!p || x < 0)
    return 0;
  *p = x;
  return p;
}
