// A loop without an end keeps a queue's indices in bounds, through a pointer and a callee.
// expect: verified
#include <cupel.h>

struct queue { unsigned head, count; int items[100]; };
static struct queue queue;

static void put(struct queue *q, int item) {
  if (q->count < 100)
    q->items[(q->head + q->count++) % 100] = item;
}

static void drop(struct queue *q) {
  if (q->count > 0) {
    q->head = q->head == 99 ? 0 : q->head + 1;
    q->count--;
  }
}

int main(void) {
  for (;;) {
    cupel_any(_Bool) ? put(&queue, cupel_any(int)) : drop(&queue);
    cupel_assert(queue.items[queue.head] == queue.items[queue.head] && queue.count <= 100);
  }
}
