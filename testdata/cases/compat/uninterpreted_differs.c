// expect: failed assertion
// flags: --compat cbmc
int __CPROVER_uninterpreted_f(int);

int main(void) {
  int a, b;
  if (a == 3)
    __CPROVER_uninterpreted_f(b);
  __CPROVER_assert(__CPROVER_uninterpreted_f(a) == __CPROVER_uninterpreted_f(b), "f is constant");
}
