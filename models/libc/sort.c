#include <cupel_libc.h>

typedef int comparison(const void *, const void *);
typedef int comparison_with_context(const void *, const void *, void *);

static void swap(char *a, char *b, size_t size) {
  char kept[size];
  __builtin_memcpy(kept, a, size);
  __builtin_memcpy(a, b, size);
  __builtin_memcpy(b, kept, size);
}

static void require_array(const void *array, size_t count, size_t size) {
  size_t bytes;
  __cupel_readable(array, __builtin_mul_overflow(count, size, &bytes) ? SIZE_MAX : bytes);
}

/* Shell's sort keeps every index constant. Equal elements end in any order. */
MODEL void qsort_r(void *array, size_t count, size_t size, comparison_with_context *compare, void *context) {
  enum { FEW = 32 };
  require_array(array, count, size);
  for (size_t gap = __cupel_is_constant(count) && count > FEW ? count / 3 : 1; size != 0; gap = gap / 3 + 1) {
    for (size_t i = gap; i < count; i++)
      for (size_t j = i; j >= gap; j -= gap) {
        char *left = (char *)array + (j - gap) * size, *right = (char *)array + j * size;
        int order = compare(left, right, context);
        if (!((order > 0) | ((order == 0) & (gap == 1) & __cupel_hidden())))
          break;
        swap(left, right, size);
      }
    if (gap == 1)
      break;
  }
}

static int without_context(const void *a, const void *b, void *compare) { return ((comparison *)compare)(a, b); }

MODEL void qsort(void *array, size_t count, size_t size, comparison *compare) { qsort_r(array, count, size, without_context, compare); }

MODEL void *bsearch(const void *key, const void *array, size_t count, size_t size, comparison *compare) {
  require_array(array, count, size);
  for (size_t low = 0, high = count; low < high;) {
    size_t middle = low + (high - low) / 2;
    const char *element = (const char *)array + middle * size;
    int order = compare(key, element);
    if (order == 0)
      return (void *)element;
    if (order < 0)
      high = middle;
    else
      low = middle + 1;
  }
  return NULL;
}
