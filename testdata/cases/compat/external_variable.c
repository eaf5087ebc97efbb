// expect: failed assertion
// flags: --compat cbmc
extern struct { int low, high; } limits;

int main(void) { __CPROVER_assert(limits.low <= limits.high, "the limits are in order"); }
