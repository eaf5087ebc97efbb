// A result is fresh, a member is too, and a callee may free.
// expect: verified
#include <cupel.h>
#include <stdlib.h>

struct text { char *bytes; size_t size; };

char *make(size_t n) cupel_requires(n > 0) cupel_ensures(cupel_result == NULL || (cupel_fresh(cupel_result, n) && cupel_result[0] == 0)) {
  return calloc(n, 1);
}

void drop(struct text *t)
  cupel_requires(cupel_fresh(t, 1) && cupel_fresh(t->bytes, t->size))
  cupel_assigns(t->bytes)
  cupel_frees(t->bytes)
  cupel_ensures(t->bytes == NULL)
{
  free(t->bytes);
  t->bytes = NULL;
}

int both(void) cupel_ensures(cupel_result == 0) {
  struct text t = {make(4), 4};
  if (!t.bytes)
    return 0;
  int first = t.bytes[0];
  drop(&t);
  return first;
}
