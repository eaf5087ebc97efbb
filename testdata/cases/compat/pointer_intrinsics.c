// expect: verified
#include <assert.h>
#include <stdlib.h>
int nondet_int(void);

int main(void) {
  int local[4], *heap = malloc(8);
  if (!heap)
    return 0;
  int pick = nondet_int(), *p = pick ? local + 1 : heap;
  assert(__CPROVER_OBJECT_SIZE(p) == (pick ? 16 : 8) && __CPROVER_POINTER_OFFSET(p) == (pick ? 4 : 0));
  assert(__CPROVER_same_object(p, local) == !!pick && __CPROVER_DYNAMIC_OBJECT(p) == !pick);
  assert(__CPROVER_r_ok(p) && __CPROVER_w_ok(p, 12) == !!pick && !__CPROVER_r_ok(p, (size_t)-1));
  assert(__CPROVER_r_ok("text", 5) && !__CPROVER_w_ok("text", 1) && !__CPROVER_r_ok(NULL, 0));
  __CPROVER_array_set(local, 258);
  assert(local[3] == 258);
  free(heap);
  assert(__CPROVER_r_ok(p, 0) == !!pick);
}
