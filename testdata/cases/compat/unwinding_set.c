// expect: verified
// flags: --compat cbmc --unwind 1 --unwindset main.0:4
int main(void) {
  for (int i = 0; i < 3; i++) {}
}
