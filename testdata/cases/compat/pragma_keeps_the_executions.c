// expect: failed assertion
int nondet_int(void);

int main(void) {
  int n = nondet_int();
#pragma CPROVER check disable "signed-overflow"
  __CPROVER_assert(n + 1 > n, "the sum does not wrap");
}
