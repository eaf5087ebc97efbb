// A C interface to CaDiCaL that moves whole buffers, because a call from Go costs as much as
// adding a clause does.
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bridge bridge;

typedef struct {
  int status;
  int64_t conflicts;
} bridge_outcome;

bridge *bridge_new(void);
void bridge_free(bridge *);
void bridge_release_memory(void);
void bridge_set(bridge *, const char *option, int value);
void bridge_add(bridge *, const int32_t *literals, size_t count);
bridge_outcome bridge_solve(bridge *, const int32_t *assumptions, size_t count, int conflicts);
void bridge_values(bridge *, const int32_t *literals, size_t count, uint8_t *values);
void bridge_failed(bridge *, const int32_t *assumptions, size_t count, uint8_t *failed);
void bridge_interrupt(bridge *, int on);

#ifdef __cplusplus
}
#endif
