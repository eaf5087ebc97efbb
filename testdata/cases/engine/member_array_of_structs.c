// A whole struct is stored just past a member array, into the next member.
// expect: failed bounds
unsigned nondet_uint(void);

struct point { int x, y; };
struct path { struct point corners[3], origin; };

static void set(struct path *p, unsigned i, struct point to) {
  if (i <= 3)
    p->corners[i] = to;
}

int main(void) {
  struct path p = {0};
  set(&p, nondet_uint(), (struct point){1, 2});
}
