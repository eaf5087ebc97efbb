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

/* The rest is not for direct use. */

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
