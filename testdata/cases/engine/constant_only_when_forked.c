// Merging makes the number symbolic, and its digits are then only bounded. Forking must get its turn.
// expect: verified
#include <cupel.h>
#include <stdio.h>

static int calls;
static double larger(void) { return calls++, 2.5; }

int main(void) {
  double number = 1.5;
  char text[8];
  if (cupel_any(_Bool)) number = larger();
  snprintf(text, sizeof text, "%.1f", number);
  cupel_assert(text[2] == '5');
}
