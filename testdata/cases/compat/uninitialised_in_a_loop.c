// expect: failed assertion
// flags: --compat cbmc
int main(void) {
  int last = 0;
  for (int i = 0; i < 2; i++) {
    int fresh;
    __CPROVER_assert(i == 0 || fresh == last, "each round has the same value");
    last = fresh;
  }
}
