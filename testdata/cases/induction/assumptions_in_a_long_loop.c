// Some choice of inputs meets the assumptions of every iteration.
// expect: verified
#include <cupel.h>

int main(void) {
  unsigned char limit[2];
  cupel_havoc(limit);
  cupel_assume(limit[0] == 9);
  int level = 0;
  long rounds = cupel_any(long);
  cupel_assume(rounds > 3);
  for (long i = 0; i < rounds; i++) {
    int change = cupel_any(int);
    cupel_assume(change >= -level && change <= limit[0] - level);
    level += change;
    cupel_assert(level <= 9);
  }
}
