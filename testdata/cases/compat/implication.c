// expect: verified
int nondet_int(void);
static int chain(int a, int b, int c) { return a ==> b ==> c; }

int main(void) {
  int a = nondet_int(), b = nondet_int(), c = nondet_int(), x;
  __CPROVER_assert(chain(a, b, c) == (!a || !b || c), "it groups to the right");
  if (1) x = a || b ==> c ? 4 : 5;
  __CPROVER_assert(x == ((!a && !b) || c ? 4 : 5), "it binds between || and ?");
  int *null = 0;
  __CPROVER_assert(null ==> *null, "it stops early");
}
