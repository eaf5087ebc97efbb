// expect: inconclusive constant
static int mask = -1 << 4;

int main(void) { return mask > 0; }
