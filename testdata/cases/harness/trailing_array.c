// An array that ends a struct has its declared bounds, though another struct follows.
// expect: failed bounds
#include <cupel.h>

struct row { int count, cells[3]; };

int main(void) {
  struct row rows[2] = {0}, *first = rows;
  unsigned char i = cupel_any(unsigned char);
  cupel_assume(i <= 3);
  return first->cells[i];
}
