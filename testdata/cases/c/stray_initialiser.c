// Clang works this pointer out itself.
// expect: inconclusive constant
int table[4], *end = table + 5;
int main(void) { return end == table; }
