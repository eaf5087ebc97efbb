// A pointer that an invariant calls fresh is still to an old block.
// expect: failed assertion
#include <cupel.h>

int *cursor;

int main(void) {
  int cell[1] = {0};
  cursor = cell;
  for (int i = 0; i < 3; i++)
    cupel_assigns(i, cursor, cell[0])
    cupel_invariant(0 <= i && i <= 3 && cupel_fresh(cursor, 1))
  {
    int seen = *cursor;
    cell[0] ^= 1;
    cupel_assert(*cursor == seen);
  }
}
