#include <cupel_libc.h>

/* Any allocation may fail. */
static void *allocate(size_t size, size_t align) {
  if (__cupel_allocation_fails(size)) {
    errno = ENOMEM;
    return NULL;
  }
  return __cupel_allocate(size, align, FAMILY_MALLOC);
}

MODEL void *malloc(size_t size) { return allocate(size, MALLOC_ALIGNMENT); }

MODEL void *calloc(size_t count, size_t size) {
  size_t total;
  if (__builtin_mul_overflow(count, size, &total))
    total = SIZE_MAX;
  void *block = allocate(total, MALLOC_ALIGNMENT);
  if (block)
    __builtin_memset(block, 0, total);
  return block;
}

MODEL void *aligned_alloc(size_t align, size_t size) {
  if (align == 0 || (align & (align - 1)) != 0) {
    errno = EINVAL;
    return NULL;
  }
  return allocate(size, align < MALLOC_ALIGNMENT ? MALLOC_ALIGNMENT : align);
}

MODEL_ALIAS(aligned_alloc, memalign)

MODEL int posix_memalign(void **result, size_t align, size_t size) {
  if (align < sizeof(void *) || (align & (align - 1)) != 0)
    return EINVAL;
  void *block = aligned_alloc(align, size);
  if (!block)
    return ENOMEM;
  *result = block;
  return 0;
}

MODEL size_t malloc_usable_size(void *block) { return block ? __cupel_heap_size(block, FAMILY_MALLOC) : 0; }

MODEL void free(void *block) {
  if (block)
    __cupel_release(block, FAMILY_MALLOC);
}

/* The block always moves, which exposes every stale pointer. A size of 0 frees it, as in glibc. */
MODEL void *realloc(void *old, size_t size) {
  if (!old)
    return allocate(size, MALLOC_ALIGNMENT);
  size_t old_size = __cupel_heap_size(old, FAMILY_MALLOC);
  void *block = NULL;
  if (size != 0) {
    block = allocate(size, MALLOC_ALIGNMENT);
    if (!block)
      return NULL;
    __builtin_memcpy(block, old, old_size < size ? old_size : size);
  }
  __cupel_release(old, FAMILY_MALLOC);
  return block;
}

MODEL void *reallocarray(void *old, size_t count, size_t size) {
  size_t total;
  return realloc(old, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total);
}

/* This lives beside malloc, which sets it, so that the commonest programs load one file. */
MODEL int *__errno_location(void) {
  static _Thread_local int number;
  return &number;
}
MODEL_ALIAS(__errno_location, __error, __errno)
