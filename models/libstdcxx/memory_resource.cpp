// The polymorphic allocators' resources, but for the pools.
#include <cupel_model.h>
#include <memory_resource>

MODEL_LIST(std::pmr::memory_resource, std::pmr::monotonic_buffer_resource, std::pmr::new_delete_resource, std::pmr::null_memory_resource,
           std::pmr::get_default_resource, std::pmr::set_default_resource)

namespace std::pmr {

memory_resource::~memory_resource() = default;

namespace {

struct Heap : memory_resource {
  bool is_empty;

  constexpr Heap(bool is_empty) : is_empty(is_empty) {}
  void *do_allocate(size_t size, size_t align) override { return is_empty ? throw bad_alloc() : ::operator new(size, align_val_t(align)); }
  void do_deallocate(void *block, size_t, size_t align) override { ::operator delete(is_empty ? nullptr : block, align_val_t(align)); }
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};

[[clang::no_destroy]] constinit Heap heap(false), nothing(true);
memory_resource *chosen = &heap;

} // namespace

memory_resource *new_delete_resource() noexcept { return &heap; }
memory_resource *null_memory_resource() noexcept { return &nothing; }
memory_resource *get_default_resource() noexcept { return chosen; }
memory_resource *set_default_resource(memory_resource *next) noexcept { return std::__exchange(chosen, next ? next : &heap); }

// This starts each buffer that came from upstream.
class monotonic_buffer_resource::_Chunk {
public:
  size_t size, align;
  _Chunk *next;
};

monotonic_buffer_resource::~monotonic_buffer_resource() { release(); }

void monotonic_buffer_resource::_M_new_buffer(size_t size, size_t align) {
  align = max(align, alignof(max_align_t)), _M_avail = max(size, _M_next_bufsiz);
  size_t start = max(align, 4 * sizeof(size_t));
  _M_head = new (_M_upstream->allocate(start + _M_avail, align)) _Chunk{start + _M_avail, align, _M_head};
  _M_current_buf = (char *)_M_head + start, _M_next_bufsiz += _M_next_bufsiz / 2;
}

void monotonic_buffer_resource::_M_release_buffers() noexcept {
  while (_Chunk *chunk = _M_head)
    _M_head = chunk->next, _M_upstream->deallocate(chunk, chunk->size, chunk->align);
}

} // namespace std::pmr
