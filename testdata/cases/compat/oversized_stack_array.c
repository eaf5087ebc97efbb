// expect: failed bounds
// flags: --32
unsigned nondet_uint(void);

int main(void) {
  char bytes[nondet_uint() | 1u << 31];
  bytes[0] = 0;
}
