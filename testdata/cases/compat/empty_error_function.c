// expect: failed error-location
// flags: --compat esbmc
void reach_error(void) {}

int main(void) {
  if (nondet_int() == 7) reach_error();
}
