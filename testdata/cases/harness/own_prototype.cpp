// C++ may declare __CPROVER_assume as it likes.
// expect: verified
extern "C" void __CPROVER_assume(int);
extern "C" int nondet_int();

int main() {
  int n = nondet_int();
  __CPROVER_assume(n > 0);
  __CPROVER_assume(n & 1);
  __CPROVER_assert(n % 2 == 1, "odd");
}
