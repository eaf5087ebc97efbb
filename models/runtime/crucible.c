#include <crucible.h>
#include <cupel_model.h>

MODEL void crucible_assume(uint8_t condition, const char *file, int line) { __cupel_assume(condition); }
MODEL void crucible_assert(uint8_t condition, const char *file, int line) { __cupel_assert(condition, ""); }

MODEL int8_t crucible_int8_t(const char *name) { return __cupel_any_schar(name); }
MODEL int16_t crucible_int16_t(const char *name) { return __cupel_any_short(name); }
MODEL int32_t crucible_int32_t(const char *name) { return __cupel_any_int(name); }
MODEL int64_t crucible_int64_t(const char *name) { return __cupel_any_longlong(name); }
MODEL uint8_t crucible_uint8_t(const char *name) { return __cupel_any_uchar(name); }
MODEL uint16_t crucible_uint16_t(const char *name) { return __cupel_any_ushort(name); }
MODEL uint32_t crucible_uint32_t(const char *name) { return __cupel_any_uint(name); }
MODEL uint64_t crucible_uint64_t(const char *name) { return __cupel_any_ulonglong(name); }
MODEL size_t crucible_size_t(const char *name) { return __cupel_any_ulong(name); }
MODEL float crucible_float(const char *name) { return __cupel_any_float(name); }
MODEL double crucible_double(const char *name) { return __cupel_any_double(name); }

MODEL const char *crucible_string(const char *name, size_t longest) {
  char *text = __cupel_allocate(longest + 1, 1, FAMILY_LIBRARY);
  __cupel_havoc(text, longest, name);
  text[longest] = 0;
  __cupel_protect(text);
  return text;
}

MODEL void crucible_havoc_memory(void *start, size_t size) { __cupel_havoc(start, size, ""); }
MODEL void crucible_print_uint32(uint32_t number) {}
MODEL void crucible_dump_memory(void) {}
