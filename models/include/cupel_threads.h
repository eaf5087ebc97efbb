/* What the models of threads are written with. */
#ifndef CUPEL_THREADS_H
#define CUPEL_THREADS_H

#include <cupel_model.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With TALLY, changes are tried in one order only: nothing may look at the word until all are made. */
enum ordering { RELAXED, ACQUIRE, RELEASE, ACQUIRE_RELEASE, TALLY = 8 };

/* Threads are numbered from 0 as they are made. The count is right only when no other can make one. */
uint32_t __cupel_thread(void);
uint32_t __cupel_thread_count(void);

/* Makes a thread, and then lets it call a function, which must finish with __cupel_end_thread. */
uint32_t __cupel_create_thread(void);
void __cupel_start_thread(uint32_t thread, void (*run)(void));
_Noreturn void __cupel_end_thread(void);

/* A caller that ignores the result takes success for granted, and so do other verifiers. */
bool __cupel_creation_can_fail(void);
#define CREATION_FAILS() (__cupel_result_is_used() && __cupel_creation_can_fail() && __cupel_rarely("the thread cannot be made"))

/* Ends the variables of every call on the stack, and the thread-local ones of any thread but the first. */
void __cupel_end_calls(void);

/* Between true and false no other thread runs. */
void __cupel_section(bool inside);

/* In one step, adds to a word if it lies in a range, and returns what it was. It may wait for that. */
uint32_t __cupel_adjust(uint32_t *word, uint32_t low, uint32_t high, uint32_t by, enum ordering, bool waits);

/* Reads such a word without a step. Use it only to learn what no other thread can change. */
uint32_t __cupel_glance(uint32_t *word);

/* Each address has a queue. A thread joins it, and then parks until it has been woken. With a time
   limit, parking for ever is no deadlock. A wake takes any one thread or all, and counts them. */
void __cupel_enqueue(const void *address);
void __cupel_park(bool timed);
int __cupel_wake(const void *address, bool all);

/* In one step, joins a word's queue if its latest value is the one expected. */
bool __cupel_enqueue_if(uint32_t *word, uint32_t expected);

/* Whether the program's own files name a symbol. */
bool __cupel_mentions(const char *name);

#ifdef __cplusplus
}
#endif

static inline uint32_t add(uint32_t *word, uint32_t by, enum ordering order) { return __cupel_adjust(word, 0, UINT32_MAX, by, order, false); }

static inline bool try_to_change(uint32_t *word, uint32_t from, uint32_t to, enum ordering order) {
  return __cupel_adjust(word, from, from, to - from, order, false) == from;
}

static inline void wait_to_change(uint32_t *word, uint32_t from, uint32_t to) { __cupel_adjust(word, from, from, to - from, ACQUIRE, true); }

/* What a lock's word holds while this thread has it. */
static inline uint32_t my_mark(void) { return __cupel_thread() + 1; }

/* How long to wait. A time limit may pass at any moment. */
enum patience { NOT_AT_ALL, FOR_A_TIME, FOR_EVER };

#define TIMES_OUT() __cupel_rarely("the wait times out")

#define USAGE(condition, message) __cupel_check(condition, "lock-misuse", message)

/* Linux's numbers. */
enum { NOT_PERMITTED = 1, NO_SUCH_THREAD = 3, TRY_AGAIN = 11, BUSY = 16, INVALID = 22, WOULD_DEADLOCK = 35, TIMED_OUT = 110 };

#endif
