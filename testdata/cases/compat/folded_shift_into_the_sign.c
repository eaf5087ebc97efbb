// expect: inconclusive constant
static int flags[] = {1 << 30, 1 << 31};

int main(void) { return flags[1] > 0; }
