// Each function has one fault.
// unproved: aliased_call_both_requires_2 uninitialised_uninitialised_1 freed_access_3 unframed_loop_ensures_1
// unproved: endless_decreases_1 bodiless_unmodelled escaping_ensures_1 wrapped_overflow_1 stale_ensures_1 outside_assigns_1
#include <stdlib.h>

void both(int *p, int *q)
  __CPROVER_requires(__CPROVER_is_fresh(p, 4)) __CPROVER_requires(__CPROVER_is_fresh(q, 4));

void aliased_call(int *p) __CPROVER_requires(__CPROVER_is_fresh(p, 8)) { both(p, p + 1); }

int uninitialised(unsigned i) __CPROVER_requires(i < 2) {
  int pair[2];
  pair[i] = 1;
  return pair[0] ^ 1 ? 3 : 4;
}

char freed(void) __CPROVER_assigns() {
  char *p = malloc(1);
  if (!p)
    return 0;
  *p = 1;
  free(p);
  *p = 2;
  return 0;
}

static void clear(char *p) { *p = 0; }

void unframed_loop(char *p, unsigned n)
  __CPROVER_requires(__CPROVER_is_fresh(p, 1) && *p == 1) __CPROVER_assigns(*p) __CPROVER_ensures(*p == 1)
{
  for (unsigned i = 0; i < n; i++)
    if (i == 1000)
      clear(p);
}

void endless(unsigned n) __CPROVER_decreases(n) {
  if (n != 7)
    endless(n - 1);
}

void unknown(void);
void bodiless(int x) __CPROVER_assigns() {
  if (x)
    unknown();
}

char *escaping(void) __CPROVER_ensures(__CPROVER_r_ok(__CPROVER_return_value, 1)) {
  char c = 0, *p = &c;
  return p;
}

int wrapped(int x) __CPROVER_requires(x > 0) { return x + 1; }

void change(char *p) __CPROVER_requires(__CPROVER_is_fresh(p, 1)) __CPROVER_assigns(*p);

void stale(char *p) __CPROVER_requires(__CPROVER_is_fresh(p, 1)) __CPROVER_assigns(*p) __CPROVER_ensures(*p == __CPROVER_old(*p)) {
  change(p);
}

void outside(char *p) __CPROVER_requires(__CPROVER_is_fresh(p, 2)) __CPROVER_assigns(*p) { p[1] = 0; }
