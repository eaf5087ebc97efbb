// expect: verified
// flags: --compat esbmc
int main(void) {
  int a[4], i = 9;
  __ESBMC_assume(__ESBMC_forall(&i, !(i >= 0 && i < 4) || a[i] == i));
  __ESBMC_assert(a[3] == 3 && i == 9, "the variable is the quantifier's own");
}
