// Valid pointers may be equal, and then this swap loses the value.
// expect: failed ensures
#include <cupel.h>

void swap(unsigned *a, unsigned *b)
  cupel_requires(cupel_valid(a, 1) && cupel_valid(b, 1))
  cupel_assigns(*a, *b)
  cupel_ensures(*a == cupel_old(*b) && *b == cupel_old(*a))
{
  *a ^= *b;
  *b ^= *a;
  *a ^= *b;
}
