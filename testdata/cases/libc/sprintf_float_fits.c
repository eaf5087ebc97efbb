// A small float has a short text.
// expect: verified
#include <cupel.h>
#include <stdio.h>

int main(void) {
  char text[sizeof "100.00"];
  double percent = cupel_any(double);
  cupel_assume(percent > 0 && percent <= 100);
  sprintf(text, "%.2f", percent);
}
