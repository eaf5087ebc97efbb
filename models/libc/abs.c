#include <cupel_model.h>

/* Negating the least integer is an overflow here, as it is anywhere. */

MODEL int abs(int n) { return n < 0 ? -n : n; }

MODEL long labs(long n) { return n < 0 ? -n : n; }

MODEL long long llabs(long long n) { return n < 0 ? -n : n; }

MODEL intmax_t imaxabs(intmax_t n) { return n < 0 ? -n : n; }
