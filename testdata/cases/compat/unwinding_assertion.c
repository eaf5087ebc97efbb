// expect: failed unwinding
// flags: --compat cbmc --unwind 3
int main(void) {
  for (int i = 0; i < 3; i++) {}
}
