// expect: failed assertion
int main(void) {
  int a[5] = {1, 2, 3, 0, 5};
  __CPROVER_assert(__CPROVER_forall { int i; (0 <= i && i < 5) ==> a[i] > 0 }, "all are positive");
}
