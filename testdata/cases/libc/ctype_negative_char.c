// A negative char is outside the domain of isalpha.
// expect: failed invalid-value
#include <ctype.h>
#include <cupel.h>

int main(void) { return isalpha(cupel_any(signed char)) != 0; }
