// printf takes each kind of argument, and a precision bounds a string.
// expect: verified
#include <cupel.h>
#include <stdio.h>

int main(void) {
  char letters[2] = {'a', 'b'};
  printf("%% %-4d %llx %zu %c %8.3f %Lg %p %.*s %.2s %s\n", cupel_any(int), 1ull, sizeof letters, 'c', 1.0, 2.0L,
         (void *)letters, 1, letters, letters, "end");
  puts("done");
  putchar('\n');
}
