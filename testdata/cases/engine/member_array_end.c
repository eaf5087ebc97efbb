// The address just past a member array may be formed, and stepped back from.
// expect: verified
unsigned nondet_uint(void);

struct stack { int cells[3], spare; };

static int top(const struct stack *s, unsigned depth) {
  const int *end = &s->cells[depth];
  return end[-1];
}

int main(void) {
  struct stack s = {{1, 2, 3}, 0};
  return top(&s, 1 + nondet_uint() % 3);
}
