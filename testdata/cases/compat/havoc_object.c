// expect: failed assertion
int main(void) {
  int a[2] = {0};
  __CPROVER_havoc_object(a + 1);
  __CPROVER_assert(a[0] == 0, "the whole object changes");
}
