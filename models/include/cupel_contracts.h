/* What contracts are rewritten into. The package internal/proof/contract gives each its meaning. */
#ifndef CUPEL_CONTRACTS_H
#define CUPEL_CONTRACTS_H
#pragma clang system_header

#ifdef __cplusplus
#define __cupel_truth bool
template <class T> char (&__cupel_aligned(const volatile T *))[__alignof__(T)];
char __cupel_aligned(const volatile void *);
template <class T> __SIZE_TYPE__ __cupel_alignment(T p) { return sizeof __cupel_aligned(p); }
extern "C" {
#else
#define __cupel_truth _Bool
#endif
#define __cupel_primitive __attribute__((nothrow))
#define __cupel_place const volatile void *

__cupel_primitive __cupel_truth __cupel_clause(int kind, const char *text), __cupel_quantified(void);
__cupel_primitive __attribute__((noreturn)) void __cupel_yield(__cupel_truth);
__cupel_primitive void __cupel_specifies(void *function), __cupel_anchor(void), __cupel_old_begin(void), __cupel_old_end(void);
__cupel_primitive unsigned char __cupel_bound8(void);
__cupel_primitive unsigned short __cupel_bound16(void);
__cupel_primitive unsigned __cupel_bound32(void);
__cupel_primitive unsigned long long __cupel_bound64(void);

__cupel_primitive __cupel_truth __cupel_valid(__cupel_place, __SIZE_TYPE__ size, __SIZE_TYPE__ align),
    __cupel_fresh(__cupel_place, __SIZE_TYPE__ size, __SIZE_TYPE__ align),
    __cupel_separated(__cupel_place, __SIZE_TYPE__, __cupel_place, __SIZE_TYPE__),
    __cupel_between(__cupel_place, __cupel_place, __cupel_place), __cupel_same(__cupel_place, __cupel_place);
__cupel_primitive void __cupel_target(__cupel_place, __SIZE_TYPE__), __cupel_target_from(__cupel_place),
    __cupel_target_object(__cupel_place), __cupel_target_freed(__cupel_place), __cupel_target_anything(void),
    __cupel_measure(unsigned long long value, __cupel_truth is_signed);

#ifdef __cplusplus
}
#endif

#define __ESBMC_contract __attribute__((used))
#define __ESBMC_and(a, b) ((a) & (b))
#define __ESBMC_or(a, b) ((a) | (b))
#define __ESBMC_implies(a, b) (!(a) | (b))

#endif
