/* Symbolic tests for C and C++. Cupel puts this header on the include path. */
#ifndef CUPEL_H
#define CUPEL_H

/* Any value of the integer, enum or floating type T. A report calls it by the variable that it
   goes to, or by a name given as a string literal: cupel_any(int, "width"). */
#define cupel_any(T, ...) ((T)__cupel_source_of(T)("" __VA_ARGS__))

/* Gives any contents to a variable of any type: a struct, an array or one of their members. */
#define cupel_havoc(object) __cupel_havoc(&(object), sizeof(object), #object)

/* Gives any contents to size bytes at pointer. */
#define cupel_havoc_bytes(pointer, size) __cupel_havoc(pointer, size, #pointer)

/* A heap block of exactly size bytes, with any contents. It is never null. Free it with free. */
#define cupel_buffer(size, name) __cupel_buffer(size, name)

/* Leaves out the executions in which the condition is false. */
#define cupel_assume(...) __cupel_assume(!!(__VA_ARGS__))

/* Fails if the condition can be false, whether or not NDEBUG is defined. */
#define cupel_assert(...) __cupel_assert(!!(__VA_ARGS__), #__VA_ARGS__)

/* Reports whether the condition can be true here. */
#define cupel_cover(...) __cupel_cover(!!(__VA_ARGS__), #__VA_ARGS__)

/* Contracts, for `cupel prove`. Clauses follow the head of a function or a loop, and vanish in any
   other build, with all that is inside them. */
#ifdef __CUPEL_CONTRACTS__
#define __cupel_only_in_proofs(...) __VA_ARGS__
#else
#define __cupel_only_in_proofs(...)
#endif
#define cupel_requires(...) __cupel_only_in_proofs(__CPROVER_requires(__VA_ARGS__))
#define cupel_ensures(...) __cupel_only_in_proofs(__CPROVER_ensures(__VA_ARGS__))
#define cupel_assigns(...) __cupel_only_in_proofs(__CPROVER_assigns(__VA_ARGS__))
#define cupel_frees(...) __cupel_only_in_proofs(__CPROVER_frees(__VA_ARGS__))
#define cupel_invariant(...) __cupel_only_in_proofs(__CPROVER_loop_invariant(__VA_ARGS__))
#define cupel_decreases(...) __cupel_only_in_proofs(__CPROVER_decreases(__VA_ARGS__))

/* What clauses are written with. A count is of elements, or of bytes for a pointer to void. */
#define cupel_result __CPROVER_return_value
#define cupel_old(...) __CPROVER_old(__VA_ARGS__)
#define cupel_loop_entry(...) __CPROVER_loop_entry(__VA_ARGS__)
#define cupel_implies(condition, consequence) (!(condition) || (consequence))
#define cupel_forall(T, k, low, high, ...) __CPROVER_forall { T k; !((low) <= k && k < (high)) || (__VA_ARGS__) }
#define cupel_exists(T, k, low, high, ...) __CPROVER_exists { T k; (low) <= k && k < (high) && (__VA_ARGS__) }
#define cupel_valid(p, count) __CPROVER_is_valid(p, __cupel_bytes(p, count))
#define cupel_fresh(p, count) __CPROVER_is_fresh(p, __cupel_bytes(p, count))
#define cupel_separated(p, p_count, q, q_count) __cupel_separated(p, __cupel_bytes(p, p_count), q, __cupel_bytes(q, q_count))
#define cupel_same(p, q) __CPROVER_pointer_equals(p, q)
#define cupel_between(low, p, high) __CPROVER_pointer_in_range_dfcc(low, p, high)
#define cupel_elements(p, count) __CPROVER_object_upto(p, __cupel_bytes(p, count))
#define cupel_object(p) __CPROVER_object_whole(p)

/* The rest is not for direct use. */

/* A count that is negative, or whose size wraps, gives a size that no block has. */
#define __cupel_bytes(p, count) \
  ((__SIZE_TYPE__)(count) > __SIZE_MAX__ / sizeof *(p) ? __SIZE_MAX__ : (__SIZE_TYPE__)(count) * sizeof *(p))

#ifdef __cplusplus
template <class T, bool = __is_enum(T)> struct __cupel_scalar { typedef T type; };
template <class T> struct __cupel_scalar<T, true> { typedef __underlying_type(T) type; };
#define __cupel_zero(T) ((typename __cupel_scalar<T>::type)0)
#define __cupel_bool bool
#define __cupel_characters , wchar_t: __cupel_any_int, char16_t: __cupel_any_ushort, char32_t: __cupel_any_uint
extern "C" {
#else
#define __cupel_zero(T) ((T)0)
#define __cupel_bool _Bool
#define __cupel_characters
#endif

void __cupel_assume(__cupel_bool condition);
void __cupel_assert(__cupel_bool condition, const char *message);
void __cupel_cover(__cupel_bool condition, const char *label);
void __cupel_havoc(void *pointer, __SIZE_TYPE__ size, const char *name);
void *__cupel_buffer(__SIZE_TYPE__ size, const char *name);

#ifdef __SIZEOF_INT128__
#define __cupel_wide(X) X(__int128, int128) X(unsigned __int128, uint128)
#else
#define __cupel_wide(X)
#endif

#define __cupel_scalars(X) \
  X(__cupel_bool, bool) X(char, char) X(signed char, schar) X(unsigned char, uchar) \
  X(short, short) X(unsigned short, ushort) X(int, int) X(unsigned, uint) \
  X(long, long) X(unsigned long, ulong) X(long long, longlong) X(unsigned long long, ulonglong) \
  X(float, float) X(double, double) X(long double, longdouble) __cupel_wide(X)

#define __cupel_declare(T, suffix) T __cupel_any_##suffix(const char *name);
#define __cupel_associate(T, suffix) , T: __cupel_any_##suffix
#define __cupel_source_of(T) _Generic(__cupel_zero(T) __cupel_scalars(__cupel_associate) __cupel_characters)

__cupel_scalars(__cupel_declare)

#ifdef __cplusplus
}
#endif

#endif
