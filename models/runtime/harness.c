/* What tests are set up with. */
#include <cupel_model.h>

MODEL void *__cupel_buffer(size_t size, const char *name) {
  __cupel_assume(size <= PTRDIFF_MAX);
  void *block = __cupel_allocate(size, MALLOC_ALIGNMENT, FAMILY_MALLOC);
  __cupel_havoc(block, size, name);
  return block;
}
