// A contract that reads through its result without calling it valid must not make it null.
// expect: failed
#include <cupel.h>
#include <stddef.h>

int *lookup(int key) cupel_ensures(cupel_result == NULL || *cupel_result == key);

int found(int key) cupel_ensures(cupel_result == 0) { return lookup(key) != NULL; }
