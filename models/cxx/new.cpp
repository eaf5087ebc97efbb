// operator new never fails, but for its nothrow forms and for a size that no block can have.
#include <cupel_model.h>

MODEL_LIST(operator new, operator delete, std::nothrow, std::set_new_handler, std::get_new_handler)

namespace std {
struct nothrow_t {};
enum class align_val_t : size_t {};
extern const nothrow_t nothrow;
const nothrow_t nothrow{};
[[noreturn]] void __throw_bad_alloc();

using new_handler = void (*)();
static new_handler handler;

new_handler get_new_handler() noexcept { return handler; }

new_handler set_new_handler(new_handler next) noexcept {
  new_handler old = handler;
  handler = next;
  return old;
}
} // namespace std

using std::align_val_t;
using std::nothrow_t;

// A program may replace only the plainest forms. The others must then go through its own.
using Allocator = void *(size_t);
using Releaser = void(void *) noexcept;
static bool new_is_replaced() { return !__cupel_is_model((void *)static_cast<Allocator *>(::operator new)); }
static bool new_array_is_replaced() { return !__cupel_is_model((void *)static_cast<Allocator *>(::operator new[])); }
static bool delete_is_replaced() { return !__cupel_is_model((void *)static_cast<Releaser *>(::operator delete)); }

static void *allocate(size_t size, size_t align, int family) {
  if (size > PTRDIFF_MAX)
    std::__throw_bad_alloc();
  return __cupel_allocate(size, align, family);
}

static void release(void *block, int family) {
  if (block)
    __cupel_release(block, family);
}

static void release(void *block, size_t size, int family) {
  if (block && __cupel_heap_size(block, family) != size)
    __cupel_fail("bad-free",
                 "the object is deleted with another size than it was made with, as through a base without a virtual destructor");
  release(block, family);
}

template <class Allocate> static void *or_null(size_t size, Allocate allocate) noexcept {
  try {
    return __cupel_allocation_fails(size) ? nullptr : allocate();
  } catch (...) {
    return nullptr;
  }
}

void *operator new(size_t size) { return allocate(size, MALLOC_ALIGNMENT, FAMILY_NEW); }

void *operator new[](size_t size) {
  return new_is_replaced() || delete_is_replaced() ? ::operator new(size) : allocate(size, MALLOC_ALIGNMENT, FAMILY_NEW_ARRAY);
}

void operator delete(void *block) noexcept { release(block, new_is_replaced() ? FAMILY_MALLOC : FAMILY_NEW); }

void operator delete[](void *block) noexcept {
  if (new_is_replaced() || delete_is_replaced())
    ::operator delete(block);
  else
    release(block, new_array_is_replaced() ? FAMILY_MALLOC : FAMILY_NEW_ARRAY);
}

void operator delete(void *block, size_t size) noexcept {
  if (new_is_replaced() || delete_is_replaced())
    ::operator delete(block);
  else
    release(block, size, FAMILY_NEW);
}

void operator delete[](void *block, size_t) noexcept { ::operator delete[](block); }

void *operator new(size_t size, const nothrow_t &) noexcept { return or_null(size, [=] { return ::operator new(size); }); }
void *operator new[](size_t size, const nothrow_t &) noexcept { return or_null(size, [=] { return ::operator new[](size); }); }
void operator delete(void *block, const nothrow_t &) noexcept { ::operator delete(block); }
void operator delete[](void *block, const nothrow_t &) noexcept { ::operator delete[](block); }

void *operator new(size_t size, align_val_t align) { return allocate(size, size_t(align), FAMILY_NEW); }
void *operator new[](size_t size, align_val_t align) { return allocate(size, size_t(align), FAMILY_NEW_ARRAY); }
void operator delete(void *block, align_val_t) noexcept { release(block, FAMILY_NEW); }
void operator delete[](void *block, align_val_t) noexcept { release(block, FAMILY_NEW_ARRAY); }
void operator delete(void *block, size_t, align_val_t align) noexcept { ::operator delete(block, align); }
void operator delete[](void *block, size_t, align_val_t align) noexcept { ::operator delete[](block, align); }
void operator delete(void *block, align_val_t align, const nothrow_t &) noexcept { ::operator delete(block, align); }
void operator delete[](void *block, align_val_t align, const nothrow_t &) noexcept { ::operator delete[](block, align); }

void *operator new(size_t size, align_val_t align, const nothrow_t &) noexcept {
  return or_null(size, [=] { return ::operator new(size, align); });
}

void *operator new[](size_t size, align_val_t align, const nothrow_t &) noexcept {
  return or_null(size, [=] { return ::operator new[](size, align); });
}
