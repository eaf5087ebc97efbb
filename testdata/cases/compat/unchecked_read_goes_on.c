// expect: failed assertion
// flags: --compat esbmc --no-pointer-check
int main(void) {
  int zero = 0, *p = nondet_bool() ? &zero : 0;
  *p = 0;
  __ESBMC_assert(*p == 0, "a bad read gives any value");
}
