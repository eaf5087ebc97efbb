// expect: verified
// flags: --compat cbmc --unwind 1
// The bound on loops does not apply to the expansion of a quantifier.
int main(void) {
  int a[6], n, x, y;
  __CPROVER_assume(n <= 6);
  __CPROVER_assume(__CPROVER_forall { int i; (0 <= i && i < n) ==> __CPROVER_forall { int j; (j > i && n > j) ==> a[i] <= a[j] } });
  __CPROVER_assume(0 <= x && x <= y && y < n);
  __CPROVER_assert(a[x] <= a[y], "sorted");
  __CPROVER_assert(__CPROVER_exists { unsigned i; i <= 5 && i < n && a[i] == a[y] }, "found");
}
