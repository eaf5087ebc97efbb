// ESBMC's clauses are statements.
// expect: verified

int calls;

int clear(int *a, int n) {
  int k;
  __ESBMC_requires(n > 0 && calls < 100 && __ESBMC_is_fresh(a, n * sizeof(int)));
  __ESBMC_assigns(a, calls);
  __ESBMC_ensures(__ESBMC_forall(&k, !(0 <= k && k < n) || a[k] == 0));
  __ESBMC_ensures(calls == __ESBMC_old(calls) + 1 && __ESBMC_return_value == n);
  int i = 0;
  __ESBMC_loop_invariant(0 <= i && i <= n && __ESBMC_forall(&k, !(0 <= k && k < i) || a[k] == 0));
  while (i < n)
    a[i++] = 0;
  calls++;
  return i;
}
