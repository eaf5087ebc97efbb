// An int is passed to a function that takes a float of the same size.
// expect: failed bad-call
static int ignore(float x) { return 0; }

int main(void) {
  int (*f)(int) = (int (*)(int))ignore;
  return f(1);
}
