// expect: failed conversion
// flags: --check conversion
int nondet_int(void);

int main(void) {
  unsigned char low = nondet_int();
  return low == 0;
}
