/* The intrinsics of CBMC, ESBMC and SV-COMP that are not primitives of the engine. */
#include <cupel_model.h>

/* A number that only pointers into the same block share. It is 0 for a pointer into none. */
size_t __cupel_object_number(const void *pointer);
ptrdiff_t __cupel_object_offset(const void *pointer);
size_t __cupel_object_size(const void *pointer);
bool __cupel_object_is_live(const void *pointer);
bool __cupel_object_is_allocated(const void *pointer);
bool __cupel_can_read(const void *pointer, size_t size);
bool __cupel_can_write(const void *pointer, size_t size);

MODEL size_t __CPROVER_POINTER_OBJECT(const void *p) { return __cupel_object_number(p); }
MODEL size_t __ESBMC_POINTER_OBJECT(const void *p) { return __cupel_object_number(p); }
MODEL ptrdiff_t __CPROVER_POINTER_OFFSET(const void *p) { return __cupel_object_offset(p); }
MODEL ptrdiff_t __ESBMC_POINTER_OFFSET(const void *p) { return __cupel_object_offset(p); }
MODEL size_t __CPROVER_OBJECT_SIZE(const void *p) { return __cupel_object_size(p); }
MODEL size_t __ESBMC_get_object_size(const void *p) { return __cupel_object_size(p); }
MODEL bool __CPROVER_DYNAMIC_OBJECT(const void *p) { return __cupel_object_is_allocated(p); }
MODEL bool __CPROVER_LIVE_OBJECT(const void *p) { return __cupel_object_is_live(p); }
MODEL bool __CPROVER_WRITEABLE_OBJECT(const void *p) { return __cupel_can_write(p, 1); }
MODEL bool __CPROVER_same_object(const void *p, const void *q) { return __cupel_object_number(p) == __cupel_object_number(q); }
MODEL bool __ESBMC_same_object(const void *p, const void *q) { return __CPROVER_same_object(p, q); }
MODEL bool __CPROVER_r_ok(const void *p, size_t size) { return __cupel_can_read(p, size); }
MODEL bool __ESBMC_r_ok(void *p, unsigned long size) { return __cupel_can_read(p, size); }
MODEL bool __CPROVER_w_ok(const void *p, size_t size) { return __cupel_can_write(p, size); }
MODEL bool __CPROVER_rw_ok(const void *p, size_t size) { return __cupel_can_write(p, size); }

MODEL bool __CPROVER_pointer_in_range(const void *low, const void *p, const void *high) {
  ptrdiff_t at = __cupel_object_offset(p);
  return __CPROVER_same_object(low, p) & __CPROVER_same_object(p, high) & (__cupel_object_offset(low) <= at) & (at <= __cupel_object_offset(high));
}

MODEL size_t __cupel_rest_of_object(const void *p) { return __cupel_object_size(p) - (size_t)__cupel_object_offset(p); }

MODEL void __CPROVER_havoc_slice(void *p, size_t size) { __cupel_havoc(p, size, ""); }
MODEL void __VERIFIER_nondet_memory(void *p, size_t size) { __cupel_havoc(p, size, ""); }
MODEL void __CPROVER_havoc_object(void *p) { __cupel_havoc((char *)p - __cupel_object_offset(p), __cupel_object_size(p), ""); }
MODEL void __ESBMC_init_object(void *p) { __CPROVER_havoc_object(p); }

MODEL void __CPROVER_array_copy(void *to, const void *from) { __builtin_memmove(to, from, __cupel_rest_of_object(to)); }
MODEL void __CPROVER_array_replace(void *to, const void *from) { __builtin_memmove(to, from, __cupel_rest_of_object(from)); }
MODEL void __ESBMC_bitcast(void *to, void *from) { __builtin_memmove(to, from, __cupel_rest_of_object(to)); }

MODEL bool __CPROVER_array_equal(const void *a, const void *b) {
  return __cupel_rest_of_object(a) == __cupel_rest_of_object(b) && __builtin_memcmp(a, b, __cupel_rest_of_object(a)) == 0;
}

MODEL void __cupel_repeat(void *array, const void *element, size_t size, size_t count) {
  const unsigned char *bytes = element;
  bool uniform = true;
  for (size_t i = 1; i < size; i++)
    uniform &= bytes[i] == bytes[0];
  if (uniform)
    __builtin_memset(array, bytes[0], size * count);
  else
    for (size_t i = 0; i < count; i++)
      __builtin_memcpy((char *)array + i * size, element, size);
}

MODEL void *__CPROVER_allocate(size_t size, bool zeroed) {
  void *block = __cupel_allocate(size, MALLOC_ALIGNMENT, FAMILY_MALLOC);
  return zeroed ? __builtin_memset(block, 0, size) : block;
}

MODEL bool __ESBMC_is_little_endian(void) { return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__; }

/* This asks for more of a loop than the bound allows. Bounds that are exceeded are always reported. */
MODEL void __ESBMC_unroll(int rounds) {}

MODEL void __ESBMC_unreachable(void) { __cupel_fail("unreachable", "__ESBMC_unreachable is reached"); }
MODEL void __cupel_reach_label(const char *label) { __cupel_fail("error-location", label); }
MODEL void __cupel_reach_error(void) { __cupel_fail("error-location", "the error function is called"); }
