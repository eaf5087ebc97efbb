// The length of a float that is printed follows its size, and rounding may add a digit.
// expect: failed bounds
#include <cupel.h>
#include <stdio.h>

int main(void) {
  char text[sizeof "99.99"];
  double percent = cupel_any(double);
  cupel_assume(percent > 0 && percent < 100);
  sprintf(text, "%.2f", percent);
}
