/* What rustc leaves to the final link: the allocator, which never fails, and the panic handler. */
#include <cupel_model.h>

MODEL void *__cupel_rust_alloc(size_t size, size_t align) { return __cupel_allocate(size, align, FAMILY_RUST); }

MODEL void *__cupel_rust_alloc_zeroed(size_t size, size_t align) {
  return __builtin_memset(__cupel_rust_alloc(size, align), 0, size);
}

static void check_layout(void *block, size_t size) {
  if (__cupel_heap_size(block, FAMILY_RUST) != size)
    __cupel_fail("bad-free", "the layout's size is not the one that the block was allocated with");
}

MODEL void __cupel_rust_dealloc(void *block, size_t size, size_t align) {
  check_layout(block, size);
  __cupel_release(block, FAMILY_RUST);
}

MODEL void *__cupel_rust_realloc(void *old, size_t old_size, size_t align, size_t size) {
  check_layout(old, old_size);
  void *block = __cupel_rust_alloc(size, align);
  __builtin_memcpy(block, old, old_size < size ? old_size : size);
  __cupel_release(old, FAMILY_RUST);
  return block;
}

/* Allocations touch one of these, only to make the linker insist on an allocator. */
MODEL char __cupel_rust_allocator_mark = 0;
MODEL void __cupel_rust_allocator_is_linked(void) {}

MODEL _Noreturn void __cupel_rust_panic_handler(const void *info) { __cupel_fail("panic", ""); }

MODEL _Noreturn void __cupel_rust_panic_with_text(const char *text, size_t length, const void *location) {
  char message[256];
  if (length >= sizeof message)
    length = sizeof message - 1;
  __builtin_memcpy(message, text, length);
  message[length] = 0;
  __cupel_fail("panic", message);
}
