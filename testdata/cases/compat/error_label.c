// expect: failed error-location
// flags: --compat esbmc --error-label ERROR
int main(void) {
  if (nondet_int() == 5)
    goto ERROR;
  return 0;
ERROR:
  return 1;
}
