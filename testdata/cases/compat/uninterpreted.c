// expect: verified
// flags: --compat cbmc
long __CPROVER_uninterpreted_mix(long, long, const void *);
long __CPROVER_uninterpreted_mix(long, long, void *);

int main(void) {
  long a, b, c, first = a > 0 ? __CPROVER_uninterpreted_mix(a, b, &a) : __CPROVER_uninterpreted_mix(a, b + 0, &a);
  __CPROVER_assert(b != c || first == __CPROVER_uninterpreted_mix(a, c, &a), "equal arguments give equal results");
}
