// expect: verified
// flags: --compat esbmc
int errors;

void reach_error(void) { errors++; }

int main(void) {
  reach_error();
  __ESBMC_assert(errors == 1, "the program's own function runs");
}
