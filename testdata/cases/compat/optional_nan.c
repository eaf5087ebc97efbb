// expect: failed nan
// flags: --check nan
float nondet_float(void);

int main(void) {
  float x = nondet_float();
  return x == x && x - x > 1;
}
