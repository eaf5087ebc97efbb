// expect: failed assertion
// flags: --compat cbmc
int main(void) {
  int a[4];
  __CPROVER_assume(__CPROVER_forall { int i; (-1 < i && i < 3) ==> a[i] == 0 });
  __CPROVER_assert(a[3] == 0, "the last is zero too");
}
