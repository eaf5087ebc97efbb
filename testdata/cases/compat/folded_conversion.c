// expect: inconclusive constant
static int most = 1e20;

int main(void) { return most < 0; }
