// ESBMC's clauses reach a returned struct's members through its address.
// expect: verified

struct range { int low, high; };

struct range single(int n) {
  __ESBMC_ensures(((struct range *)&__ESBMC_return_value)->high == n);
  struct range r = {n, n};
  return r;
}
