// A fixed-priority scheduler lends a waiter's priority to the owner of its mutex. Unlocking drops
// the owner to its base priority even if it holds another mutex that a task is waiting for.
// expect: failed
// large: -DSIZE=70
#include <assert.h>
#include <stdbool.h>

#ifndef SIZE
#define SIZE 7
#endif

unsigned char nondet_uchar(void);
bool nondet_bool(void);

#define TASKS 4 // a task's number is its base priority
#define MUTEXES 2
#define NONE (-1)

struct task { int priority, waits_for; bool awake; };
struct kernel { struct task tasks[TASKS]; int owner[MUTEXES]; };

// Returns the most urgent task that waits for the mutex, or that can run if the mutex is NONE.
static int most_urgent(const struct kernel *k, int mutex) {
  int best = NONE;
  for (int t = 0; t < TASKS; t++)
    if (k->tasks[t].awake && k->tasks[t].waits_for == mutex &&
        (best == NONE || k->tasks[t].priority > k->tasks[best].priority))
      best = t;
  return best;
}

static void lock(struct kernel *k, int task, int mutex) {
  if (k->owner[mutex] == NONE) {
    k->owner[mutex] = task;
    return;
  }
  k->tasks[task].waits_for = mutex;
  for (int hop = 0; hop < MUTEXES && mutex != NONE; hop++) {
    struct task *owner = &k->tasks[k->owner[mutex]];
    if (owner->priority < k->tasks[task].priority) owner->priority = k->tasks[task].priority;
    mutex = owner->waits_for;
  }
}

static void unlock(struct kernel *k, int task, int mutex) {
  int heir = most_urgent(k, mutex);
  k->owner[mutex] = heir;
  if (heir != NONE) k->tasks[heir].waits_for = NONE;
  k->tasks[task].priority = task;
}

int main(void) {
  struct kernel k;
  for (int t = 0; t < TASKS; t++) k.tasks[t] = (struct task){t, NONE, t == 0};
  for (int m = 0; m < MUTEXES; m++) k.owner[m] = NONE;
  for (int step = 0; step < SIZE; step++) {
    int running = most_urgent(&k, NONE), mutex = nondet_uchar() % MUTEXES;
    if (running == NONE || nondet_bool()) k.tasks[nondet_uchar() % TASKS].awake = true;
    else if (k.owner[mutex] == running) unlock(&k, running, mutex);
    else lock(&k, running, mutex);
    for (int t = 0; t < TASKS; t++)
      if (k.tasks[t].waits_for != NONE)
        assert(k.tasks[k.owner[k.tasks[t].waits_for]].priority >= k.tasks[t].priority);
  }
  return 0;
}
