// A later assumption does not excuse a fault that came before it.
// expect: failed bounds
unsigned nondet_uint(void);

int main(void) {
  int cells[4] = {0};
  unsigned i = nondet_uint();
  cells[i == 77 ? 4 : 0] = 1;
  __CPROVER_assume(i < 4);
  return cells[i];
}
