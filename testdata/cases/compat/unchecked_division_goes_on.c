// expect: failed assertion
// flags: --compat esbmc --no-div-by-zero-check
int main(void) {
  int d = nondet_int(), q = 10 / d;
  __ESBMC_assert(d != 0, "the execution ended at the division");
}
