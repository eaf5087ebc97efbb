/* What models are written with: the functions that the engine itself implements. */
#ifndef CUPEL_MODEL_H
#define CUPEL_MODEL_H

#include <cupel.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Starts the first line of each definition that a file offers. The index is made from these lines. */
#define MODEL

/* A block must be released by the family that allocated it. */
enum { FAMILY_MALLOC, FAMILY_NEW, FAMILY_NEW_ARRAY, FAMILY_RUST };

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

/* Models that other models use. */
int *__errno_location(void);
size_t strlen(const char *s);
size_t strnlen(const char *s, size_t limit);

#define errno (*__errno_location())
enum { ENOMEM = 12, EINVAL = 22, EDOM = 33 };

#endif
