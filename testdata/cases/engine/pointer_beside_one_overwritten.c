// A pointer that no execution overwrites is not taken for one to another block at the same address.
// expect: verified
unsigned nondet_uint(void);

int main(void) {
  char mine[1], other[1], *stranger = other;
  struct { char *end; char text[8]; } s;
  s.end = mine + 1;
  // Only the solver sees that this is never below the text.
  unsigned k = nondet_uint(), at = (k * k + k) % 2 ? k % 4 : sizeof s.end + k % 4;
  ((char *)&s)[at] = *(char *)&stranger;
  return s.end - mine - 1;
}
