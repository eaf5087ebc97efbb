// expect: verified
// flags: --compat esbmc --error-label ERROR
int main(void) {
  int x = nondet_int();
  if (x > 3 && x < 2)
  ERROR:
    x = 1;
}
