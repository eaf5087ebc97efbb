// expect: inconclusive unmodelled
// flags: --compat cbmc
// The negative values of i are not in the range that the text suggests.
int main(void) { __CPROVER_assert(!__CPROVER_exists { int i; i < 3 && i == -5 } == 1, "none"); }
