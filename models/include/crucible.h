/* The interface that tests for crux-llvm are written with. */
#ifndef CRUCIBLE_H
#define CRUCIBLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A condition is a byte here, as in crux-llvm, so check(256) fails. */
void crucible_assume(uint8_t condition, const char *file, int line), crucible_assert(uint8_t condition, const char *file, int line);
#define assuming(condition) crucible_assume(condition, __FILE__, __LINE__)
#define check(condition) crucible_assert(condition, __FILE__, __LINE__)

/* Inputs, each with the name that a report gives it. */
#define __crucible_input(T) T crucible_##T(const char *name);
__crucible_input(int8_t) __crucible_input(int16_t) __crucible_input(int32_t) __crucible_input(int64_t)
__crucible_input(uint8_t) __crucible_input(uint16_t) __crucible_input(uint32_t) __crucible_input(uint64_t)
__crucible_input(float) __crucible_input(double) __crucible_input(size_t)

/* A read-only string of at most the given length. */
const char *crucible_string(const char *name, size_t longest);

void crucible_havoc_memory(void *start, size_t size);

/* These print nothing. */
void crucible_print_uint32(uint32_t number), crucible_dump_memory(void);

#ifdef __cplusplus
}
#endif

#endif
