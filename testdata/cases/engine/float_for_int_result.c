// A float is returned to a caller that expects an int of the same size.
// expect: failed bad-call
static float zero(void) { return 0; }

int main(void) {
  int (*f)(void) = (int (*)(void))zero;
  return f();
}
