/* What models are written with: the functions that the engine itself implements. */
#ifndef CUPEL_MODEL_H
#define CUPEL_MODEL_H

#include <cupel.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts the first line of each definition that a file offers. The index is made from these lines. */
#define MODEL

/* A block must be released by the family that allocated it. The last two may be left at exit. */
enum { FAMILY_MALLOC, FAMILY_NEW, FAMILY_NEW_ARRAY, FAMILY_RUST, FAMILY_LIBRARY };

enum { MALLOC_ALIGNMENT = 16 };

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

/* Makes a block read-only. */
void __cupel_protect(void *block);

/* A block of arbitrary bytes that has no end. */
void *__cupel_unbounded(const char *name);

/* The rounding direction, numbered as FLT_ROUNDS numbers them. */
int __cupel_get_rounding(void);
void __cupel_set_rounding(int direction);

/* A fault, of a kind that --no-check can name. */
_Noreturn void __cupel_fail(const char *kind, const char *message);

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

/* Arbitrary, and never listed. */
uint64_t __cupel_hidden(void);

/* Lists a value among a counterexample's inputs. */
void __cupel_show(const char *name, double value);

/* True only if the engine knows the bits. A model must be right for either answer. */
bool __cupel_is_constant(uint64_t bits);

/* Whether the caller of the function that asks reads its result. */
bool __cupel_result_is_used(void);

/* Makes a counterexample that passes here say that it rests on an approximation of this. */
void __cupel_approximates(const char *what);

/* An arbitrary function for each name: the same argument gives the same result. */
uint64_t __cupel_uninterpreted(const char *name, uint64_t argument);

/* The double nearest to the value of the libm function of this name, for constant arguments. */
double __cupel_reference(const char *name, double x, double y);

/* Models that other models use. */
int *__errno_location(void);
size_t strlen(const char *s);
size_t strnlen(const char *s, size_t limit);

#define errno (*__errno_location())
enum { ENOMEM = 12, EINVAL = 22, EDOM = 33 };

#endif
