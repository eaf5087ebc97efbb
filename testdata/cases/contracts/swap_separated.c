// Separated pointers may share a block, and a caller passes two elements of one array.
// expect: verified
#include <cupel.h>

void swap(unsigned *a, unsigned *b)
  cupel_requires(cupel_valid(a, 1) && cupel_valid(b, 1) && cupel_separated(a, 1, b, 1))
  cupel_assigns(*a, *b)
  cupel_ensures(*a == cupel_old(*b) && *b == cupel_old(*a))
{
  *a ^= *b;
  *b ^= *a;
  *a ^= *b;
}

void order(unsigned pair[2])
  cupel_requires(cupel_fresh(pair, 2))
  cupel_assigns(cupel_elements(pair, 2))
  cupel_ensures(pair[0] <= pair[1])
{
  if (pair[0] > pair[1])
    swap(&pair[0], &pair[1]);
}
