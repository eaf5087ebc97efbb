// Lifetimes that clang does not mark.
#include <assert.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

int dangling__literal(void) {
  int *p;
  { p = &(int){1}; }
  return *p;
}

int dangling__literal_in_if(int c) {
  int x = 0, *p = &x;
  if (c)
    p = (int[]){1, 2};
  return *p;
}

int dangling__literal_of_last_iteration(void) {
  struct node *head = 0;
  int sum = 0;
  for (int i = 0; i < 2; i++) {
    head = &(struct node){i, head};
    if (head->next)
      sum += head->next->value;
  }
  return sum;
}

int dangling__after_label(void) {
  int *p;
start:;
  { again:; int x = 1; p = &x; }
  return *p;
}

int dangling__jumped_past(int c) {
  int y = 0, *p = &y;
  if (c)
    goto inside;
  {
    int x;
  inside:
    x = 1, p = &x;
  }
  return *p;
}

int dangling__case(int c) {
  int y = 0, *p = &y;
  switch (c) {
  case 0:;
    int x;
  case 1:
    x = 1, p = &x;
    break;
  }
  return *p;
}

int dangling__left_by_goto(void) {
  int *p;
  { here:; int x = 1; p = &x; goto out; }
out:
  return *p;
}

int uninitialised__kept_from_last_iteration(void) {
  int round = 0;
  while (1) {
  top:;
    int x;
    if (round++ == 1)
      return x + 1;
    x = 1;
  }
}

void verified__literal_lives_for_its_block(int c) {
  int *p = (int[]){1, 2}, *q = c ? &(int){3} : &(int){3};
  for (int i = 0; i < 2; i++) {
    int *r = &(int){i};
    switch (i) {
    case 0: continue;
    default: { int t = *r; p[0] += t; }
    }
    do { q[0] += *r; } while (0);
    assert(*r == 1);
  }
  assert(p[0] == 2 && *q == 4);
}

void verified__literal_in_loop_header(void) {
  int sum = 0;
  for (int *p = &(int){0}; *p < 3; p = &(int){*p + 1})
    sum += *p;
  assert(sum == 3);
}

void verified__value_survives_jumps_within_block(int c) {
  if (c) {
    int n = 0, *p;
  first:
  second:;
    int x;
    if (n == 0)
      p = &x;
    *p = n;
    { int t = *p; if (t == 1) { n++; goto second; } }
    if (++n < 4)
      goto first;
    assert(*p == 3);
  }
}

void verified__duffs_device(unsigned char n) {
  int count = 0;
  switch (n % 2) {
    int rounds, *left;
  case 0:
    left = &rounds, *left = 2;
    do {
      count++;
      if (0) {
      case 1:
        left = &rounds, *left = 1;
      }
      count++;
    } while (--*left > 0);
  }
  assert(count == 4 || count == 1);
}

static void add_to(int **p) { ++**p; }

void verified__cleanup_sees_the_block(int c) {
  for (int i = 0; i < 2; i++) {
  here:;
    int x = 0;
    int *p __attribute__((cleanup(add_to))) = &x, *q __attribute__((cleanup(add_to))) = &(int){0};
    if (c)
      continue;
    x++;
  }
}

void verified__computed_goto(void) {
  static void *const next[] = {&&one, &&two, &&end};
  int at = 0;
  {
    int x = 0, *p = &x;
    goto *next[at++];
  one: { int t = 1, *q = &t; *p += *q; goto *next[at++]; }
  two: { int t = 2, *q = &t; *p += *q; assert(x == 3); goto *next[at++]; }
  }
end:;
}

void verified__statement_expression(void) {
  { here:; int x = 1, *p = &x, y = ({ int t = *p; t + 1; }) + *(int[]){1}; assert(*p + y == 4); }
}

struct result { int n; };
static struct result from_either_block(int c) {
  if (c) { struct result a = {1}, *p = &a; p->n++; return a; }
  else { struct result b = {3}, *p = &b; p->n--; return b; }
}
void verified__struct_returned_from_inner_blocks(int c) { assert(from_either_block(c).n == 2); }

void leak__held_by_ended_block(void) {
  { void *p = malloc(1); }
  exit(0);
}

void verified__held_by_open_block(int c) {
  if (c) {
    void *p = malloc(1);
    { exit(0); }
  }
}

struct triple { int x, y, z; };
static struct triple ones(void) { return (struct triple){1, 1, 1}; }

void verified__literal_from_a_statement_expression(void) {
  struct triple *p = (struct triple[]){({ ones(); })};
  assert(p->z == 1 && (&(struct triple[]){({ ones(); })}[0])->x == 1);
}
