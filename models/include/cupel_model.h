/* What models are written with: the functions that the engine itself implements. */
#ifndef CUPEL_MODEL_H
#define CUPEL_MODEL_H

#include <cupel.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The index is made from the lines that start with these. MODEL starts the first line of each
   definition that a file offers under its C name. */
#ifdef __cplusplus
#define MODEL extern "C"
#define _Noreturn __attribute__((noreturn))
#define _Thread_local thread_local
extern "C" {
#else
#define MODEL
#endif

/* Gives other names to a definition of the same file. */
#define MODEL_ALIAS(name, ...)

/* Lists what macros define, and the C++ classes and functions whose mangled symbols a file defines. */
#define MODEL_LIST(...)

/* A block must be released by the family that allocated it. The last two may be left at exit. */
enum { FAMILY_MALLOC, FAMILY_NEW, FAMILY_NEW_ARRAY, FAMILY_RUST, FAMILY_LIBRARY };

enum { MALLOC_ALIGNMENT = sizeof(void *) == 4 && __BIGGEST_ALIGNMENT__ == 8 ? 8 : 16 };

/* A new uninitialised heap block. It is never null. */
void *__cupel_allocate(size_t size, size_t align, int family);

/* Arbitrary, but true for a size that no block can have. */
bool __cupel_allocation_fails(size_t size);

/* Frees a block. It is a fault unless the pointer is the start of a live block of the family. */
void __cupel_release(void *block, int family);

/* A block's size, with the checks of __cupel_release. */
size_t __cupel_heap_size(void *block, int family);

/* Makes bytes uninitialised. */
void __cupel_invalidate(void *pointer, size_t size);

/* Says that the real library locks this block for itself, so that threads never race on it. */
void __cupel_synchronised(const void *block);

/* Makes a block read-only. */
void __cupel_protect(void *block);

/* A block of arbitrary bytes that has no end. */
void *__cupel_unbounded(const char *name);

/* The rounding direction, numbered as FLT_ROUNDS numbers them. */
int __cupel_get_rounding(void);
void __cupel_set_rounding(int direction);

/* A fault, of a kind that --no-check can name. */
_Noreturn void __cupel_fail(const char *kind, const char *message);

/* The same unless the condition holds. With its check off, it does what that kind does. */
void __cupel_check(bool condition, const char *kind, const char *message);

/* Makes the result inconclusive. */
_Noreturn void __cupel_unmodelled(const char *what);

/* Ends the program. An orderly end runs the destructors and looks for leaks. */
_Noreturn void __cupel_exit(bool orderly);

/* Unwinds to the nearest landing pad, carrying the pointer. Null is kept for longjmp. */
_Noreturn void __cupel_throw(void *exception);

/* Records where the exception, which is a heap block, was thrown, and its mangled type. */
void __cupel_note_throw(void *exception, const char *type);

/* A fault that is reported at that throw. The fate ends the sentence "an exception ...". */
_Noreturn void __cupel_fail_at_throw(void *exception, const char *fate);

/* Positive, and different for each object and for null. */
int __cupel_type_id(const void *type);

/* Arbitrary. A counterexample lists it only where it is true. */
bool __cupel_rarely(const char *name);

/* False under the conventions of verifiers whose streams take whatever is written. */
bool __cupel_output_can_fail(void);

/* Marks a place. The test is false only for a place that has never been marked. */
void __cupel_mark(const void *place);
bool __cupel_may_be_marked(const void *place);

/* The ?: operator, without a branch. */
uint64_t __cupel_either(bool condition, uint64_t if_true, uint64_t if_false);

/* Arbitrary, and never listed. */
uint64_t __cupel_hidden(void);

/* Lists a value among a counterexample's inputs. */
void __cupel_show(const char *name, double value);

/* True only if the engine knows the bits. A model must be right for either answer. */
bool __cupel_is_constant(uint64_t bits);

/* Whether the caller of the function that asks reads its result. */
bool __cupel_result_is_used(void);

/* The type of the argument that a va_list comes to next: 'i' and 'l' for integers of 32 and 64 bits,
   'p', 'd' for a double, 'L' for a wider float, '?' for others, 0 past the last, and '*' if unknown. */
char __cupel_next_variadic_type(__builtin_va_list *list);

/* False if the program defines this function itself. */
bool __cupel_is_model(const void *function);

/* Require that the bytes could be read or written, initialised or not. */
void __cupel_readable(const void *bytes, size_t size);
void __cupel_writable(void *bytes, size_t size);

/* Requires that bytes at a variadic argument stay inside the member array that it was made from, if any. */
void __cupel_within_member(const void *bytes, size_t size);

/* Makes a counterexample that passes here say that it rests on an approximation of this. */
void __cupel_approximates(const char *what);

/* An arbitrary function for each name: the same argument gives the same result. */
uint64_t __cupel_uninterpreted(const char *name, uint64_t argument);

/* The double nearest to the value of the libm function of this name, for constant arguments. */
double __cupel_reference(const char *name, double x, double y);

#ifdef __cplusplus
}
#endif

/* A fault unless the condition holds. */
#define REQUIRE(condition, message) __cupel_check(condition, "precondition", message)

#endif
