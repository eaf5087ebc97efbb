// What scanf counts has been stored, and a word has no space in it.
// expect: verified
#include <cupel.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  int n;
  char word[5];
  if (scanf("%d %4s", &n, word) == 2)
    cupel_assert(n - n == 0 && strlen(word) <= 4 && !strchr(word, ' '));
}
