// A page cache on an intrusive list evicts the least recently used page. Writing to a
// cached page forgets to mark it dirty if it is already the most recent, so the write is lost.
// expect: failed
// large: -DSIZE=50
#include <assert.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef SIZE
#define SIZE 5
#endif

unsigned char nondet_uchar(void);
bool nondet_bool(void);

#define FRAMES 2
#define PAGES 8

struct link { struct link *previous, *next; };
struct frame { struct link link; int page; uint8_t data; bool dirty; };
struct cache { struct link recent; struct frame frames[FRAMES]; uint8_t disk[PAGES]; };

static void push_front(struct link *head, struct link *l) {
  l->previous = head;
  l->next = head->next;
  head->next->previous = l;
  head->next = l;
}

static struct frame *fetch(struct cache *c, int page, bool writing) {
  struct frame *f = NULL;
  for (int i = 0; i < FRAMES; i++)
    if (c->frames[i].page == page) f = &c->frames[i];
  if (f && &f->link == c->recent.next) return f;
  if (!f) {
    f = (struct frame *)c->recent.previous;
    if (f->dirty) c->disk[f->page] = f->data;
    f->page = page;
    f->data = c->disk[page];
    f->dirty = false;
  }
  f->link.previous->next = f->link.next;
  f->link.next->previous = f->link.previous;
  push_front(&c->recent, &f->link);
  f->dirty |= writing;
  return f;
}

int main(void) {
  struct cache c = {.recent = {&c.recent, &c.recent}};
  uint8_t expected[PAGES] = {0};
  for (int i = 0; i < FRAMES; i++) {
    c.frames[i].page = -1;
    push_front(&c.recent, &c.frames[i].link);
  }
  for (int i = 0; i < SIZE; i++) {
    int page = nondet_uchar() % PAGES;
    bool writing = nondet_bool();
    struct frame *f = fetch(&c, page, writing);
    if (writing) f->data = expected[page] = nondet_uchar();
    else assert(f->data == expected[page]);
  }
  return 0;
}
