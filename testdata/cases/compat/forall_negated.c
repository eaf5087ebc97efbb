// expect: verified
// flags: --compat cbmc
// Neither of these may be decided by one arbitrary index.
int main(void) {
  int a[3] = {0, 1, 0};
  __CPROVER_assert(!__CPROVER_forall { unsigned i; i < 3 ==> a[i] == 0 }, "not all are zero");
  __CPROVER_assert(__CPROVER_forall { unsigned i; i < 3 ==> a[i] == 0 } ==> 0, "nor here");
  _Bool every = __CPROVER_forall { unsigned char c; c <= 255 };
  __CPROVER_assert(every, "a byte needs no range");
}
