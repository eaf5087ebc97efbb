// Floats, bit operations, recursion, and a loop whose frame is inferred.
float half(float x) __CPROVER_requires(x >= 1.0f && x <= 2.0f) __CPROVER_ensures(__CPROVER_return_value > -x && __CPROVER_return_value < x) {
  return x * 0.5f;
}

int whole(double x) __CPROVER_requires(x > -2.5 && x < -2.0) __CPROVER_ensures(__CPROVER_return_value == -2) { return (int)x; }

double widened(signed char c) __CPROVER_requires(c == -3) __CPROVER_ensures(__builtin_fabs(__CPROVER_return_value) == 3.0) { return c; }

int lowest(unsigned x) __CPROVER_requires((x & 7) == 4) __CPROVER_ensures(__CPROVER_return_value == 2) { return __builtin_ctz(x); }

unsigned count(unsigned n) __CPROVER_decreases(n) __CPROVER_ensures(__CPROVER_return_value == n) { return n ? count(n - 1) + 1 : 0; }

void blank(char *p, int n, char *kept)
  __CPROVER_requires(n > 0 && __CPROVER_is_fresh(p, n) && __CPROVER_is_fresh(kept, 1))
  __CPROVER_assigns(__CPROVER_object_whole(p))
  __CPROVER_ensures(*kept == __CPROVER_old(*kept))
{
  for (int i = 0; i < n; i++)
    __CPROVER_loop_invariant(0 <= i && i <= n)
    p[i] = ' ';
}
