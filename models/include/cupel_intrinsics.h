/* The intrinsics of CBMC and ESBMC. This precedes a source that uses one, or that --compat reads. */
#ifndef CUPEL_INTRINSICS_H
#define CUPEL_INTRINSICS_H
#pragma clang system_header
#include <cupel_contracts.h>

#ifdef __cplusplus
typedef bool __CPROVER_bool;
extern "C" {
#else
typedef _Bool __CPROVER_bool;
#endif
typedef __SIZE_TYPE__ __CPROVER_size_t;
typedef __PTRDIFF_TYPE__ __CPROVER_ssize_t;

/* What the rewritten forms call. */
void __cupel_assert(__CPROVER_bool, const char *);
void __cupel_cover(__CPROVER_bool, const char *);
void __cupel_havoc(void *, __CPROVER_size_t, const char *);
void __cupel_unmodelled(const char *);
void __cupel_reach_label(const char *);
unsigned long long __cupel_hidden(void);

__CPROVER_size_t __CPROVER_POINTER_OBJECT(const void *);
__CPROVER_ssize_t __CPROVER_POINTER_OFFSET(const void *);
__CPROVER_size_t __CPROVER_OBJECT_SIZE(const void *);
__CPROVER_bool __CPROVER_DYNAMIC_OBJECT(const void *);
__CPROVER_bool __CPROVER_LIVE_OBJECT(const void *);
__CPROVER_bool __CPROVER_WRITEABLE_OBJECT(const void *);
__CPROVER_bool __CPROVER_same_object(const void *, const void *);
__CPROVER_bool __CPROVER_pointer_in_range(const void *, const void *, const void *);
__CPROVER_bool __CPROVER_r_ok(const void *, __CPROVER_size_t);
__CPROVER_bool __CPROVER_w_ok(const void *, __CPROVER_size_t);
__CPROVER_bool __CPROVER_rw_ok(const void *, __CPROVER_size_t);
__CPROVER_bool __CPROVER_array_equal(const void *, const void *);
void __CPROVER_array_copy(const void *, const void *);
void __CPROVER_array_replace(const void *, const void *);
void __CPROVER_havoc_object(void *);
void __CPROVER_havoc_slice(void *, __CPROVER_size_t);
void *__CPROVER_allocate(__CPROVER_size_t, __CPROVER_bool zeroed);
void __CPROVER_atomic_begin(void);
void __CPROVER_atomic_end(void);
__CPROVER_size_t __cupel_rest_of_object(const void *);
void __cupel_repeat(void *, const void *element, __CPROVER_size_t size, __CPROVER_size_t count);

void __ESBMC_assume(__CPROVER_bool);
void __ESBMC_assert(__CPROVER_bool, const char *);
__UINTPTR_TYPE__ __ESBMC_POINTER_OBJECT(const void *);
__CPROVER_ssize_t __ESBMC_POINTER_OFFSET(const void *);
__CPROVER_size_t __ESBMC_get_object_size(const void *);
__CPROVER_bool __ESBMC_same_object(const void *, const void *);
__CPROVER_bool __ESBMC_r_ok(void *, unsigned long);
__CPROVER_bool __ESBMC_is_little_endian(void);
void __ESBMC_init_object(void *);
void __ESBMC_bitcast(void *, void *);
void __ESBMC_atomic_begin(void);
void __ESBMC_atomic_end(void);
void __ESBMC_yield(void);
void __ESBMC_unroll(int);
void __ESBMC_unreachable(void);

#ifdef __cplusplus
}
#endif

/* The size may be left out, and is then that of what the pointer points to. */
#define __cupel_sized(function, pointer, size, ...) (function)(pointer, size)
#define __CPROVER_r_ok(pointer, ...) __cupel_sized(__CPROVER_r_ok, pointer, ##__VA_ARGS__, sizeof *(pointer), )
#define __CPROVER_w_ok(pointer, ...) __cupel_sized(__CPROVER_w_ok, pointer, ##__VA_ARGS__, sizeof *(pointer), )
#define __CPROVER_rw_ok(pointer, ...) __cupel_sized(__CPROVER_rw_ok, pointer, ##__VA_ARGS__, sizeof *(pointer), )

#define __CPROVER_precondition(condition, message) __cupel_assert(!!(condition), message)
#define __CPROVER_postcondition(condition, message) __cupel_assert(!!(condition), message)
#define __CPROVER_cover(condition) __cupel_cover(!!(condition), #condition)
#define __ESBMC_cover(condition) __cupel_cover(!!(condition), #condition)
#define __CPROVER_input(...) ((void)0)
#define __CPROVER_output(...) ((void)0)
#define __CPROVER_printf(...) ((void)0)
#define __CPROVER_thread_local __thread

#define __CPROVER_array_set(array, value) __extension__({ \
    __typeof__(&*(array)) __cupel_elements = (array); \
    __CPROVER_size_t __cupel_count = __cupel_rest_of_object(__cupel_elements) / sizeof *__cupel_elements; \
    __typeof__(*__cupel_elements) __cupel_element = (value); \
    __cupel_repeat(__cupel_elements, &__cupel_element, sizeof __cupel_element, __cupel_count); })

#define __cupel_overflows(operation, a, b) __extension__({ \
    __typeof__((a) + (b)) __cupel_left = (a), __cupel_right = (b); \
    __builtin_##operation##_overflow(__cupel_left, __cupel_right, &__cupel_left); })
#define __CPROVER_overflow_plus(a, b) __cupel_overflows(add, a, b)
#define __CPROVER_overflow_minus(a, b) __cupel_overflows(sub, a, b)
#define __CPROVER_overflow_mult(a, b) __cupel_overflows(mul, a, b)
#define __CPROVER_overflow_unary_minus(a) __cupel_overflows(sub, 0, a)
#define __CPROVER_overflow_shl(a, by) __extension__({ \
    __typeof__(+(a)) __cupel_left = (a); \
    unsigned long long __cupel_by = (by); \
    __cupel_by >= 8 * sizeof __cupel_left ? __cupel_left != 0 : __builtin_mul_overflow(__cupel_left, 1ull << __cupel_by, &__cupel_left); })

#define __CPROVER_isnanf __builtin_isnan
#define __CPROVER_isnand __builtin_isnan
#define __CPROVER_isinff __builtin_isinf
#define __CPROVER_isinfd __builtin_isinf
#define __CPROVER_isfinitef __builtin_isfinite
#define __CPROVER_isfinited __builtin_isfinite
#define __CPROVER_isnormalf __builtin_isnormal
#define __CPROVER_isnormald __builtin_isnormal
#define __CPROVER_signf __builtin_signbit
#define __CPROVER_signd __builtin_signbit
#define __CPROVER_fabsf __builtin_fabsf
#define __CPROVER_fabs __builtin_fabs
#define __CPROVER_inff __builtin_inff
#define __CPROVER_inf __builtin_inf

#define __ESBMC_alloca __builtin_alloca
#define __ESBMC_memset __builtin_memset
#define __ESBMC_memcpy __builtin_memcpy
#define __ESBMC_memmove __builtin_memmove

#define DEFINE_ESBMC_OVERFLOW_TYPE(T) \
  typedef struct __attribute__((packed)) { __CPROVER_bool overflow; T result; } __ESBMC_overflow_result;
#define __cupel_overflow_result(operation, a, b) __extension__({ \
    __typeof__(((__ESBMC_overflow_result *)0)->result) __cupel_left = (a); \
    __CPROVER_bool __cupel_wraps = __builtin_##operation##_overflow(__cupel_left, b, &__cupel_left); \
    (__ESBMC_overflow_result){__cupel_wraps, __cupel_left}; })
#define __cupel_as_result(a) (__typeof__(__cupel_left))(a)
#define __ESBMC_overflow_result_plus(a, b) __cupel_overflow_result(add, a, __cupel_as_result(b))
#define __ESBMC_overflow_result_minus(a, b) __cupel_overflow_result(sub, a, __cupel_as_result(b))
#define __ESBMC_overflow_result_mult(a, b) __cupel_overflow_result(mul, a, __cupel_as_result(b))
#define __ESBMC_overflow_result_shl(a, b) __cupel_overflow_result(mul, a, 1ull << (b))
#define __ESBMC_overflow_result_unary_minus(a) __ESBMC_overflow_result_minus(0, a)

#endif
