// expect: failed overflow
// flags: --32
int nondet_int(void);

int main(void) { return (long)nondet_int() + 1 == 0; }
