// Pointers into arrays that are members of structs.
#include <assert.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct user { int id; char name[8]; int admin; };
struct pair { char first[4], second[4]; int end; };
struct link { struct link *next; };
struct owner { long key; struct link links[2]; long tail; };
struct last { int id; char name[4]; };

static struct user global;

#define CONTAINER(p, T, member) ((T *)((char *)(p) - offsetof(T, member)))

static void fill(char *p, int n) { while (n--) *p++ = 1; }

void bounds__memset(void) { struct user u; memset(u.name, 0, 12); }
void bounds__memcpy_from(void) { struct user u = {0}; char to[12]; memcpy(to, u.name, 12); }
void bounds__strcpy(void) { struct user u; strcpy(u.name, "12345678"); }
void bounds__strcat(void) { struct user u = {0, "1234"}; strcat(u.name, "5678"); }
void bounds__sprintf(void) { struct user u; sprintf(u.name, "%d", 12345678); }
void bounds__read(void) { struct user u; read(0, u.name, 9); }
int bounds__unterminated(void) { struct user u = {0, "12345678", 0}; return strlen(u.name); }
void bounds__callee(void) { struct pair p; fill(p.first, 5); }
void bounds__static(void) { strcpy(global.name, "12345678"); }
void bounds__static_first(void) { static struct pair s; strcpy(s.first, "1234"); }
void bounds__row(unsigned char i) { char rows[3][4]; strcpy(rows[i % 2], "1234"); }
void bounds__scanf(void) { struct user u; scanf("%8s", u.name); }
void bounds__sscanf(void) { sscanf("1 12345678", "%d %s", &global.id, global.name); }
void bounds__printf(void) { struct user u = {0, "12345678", 0}; printf("%s", u.name); }
void bounds__static_element(void) { memset(&global.name[6], 0, 3); }
void bounds__last_member_of_element(int c) { struct last all[3]; strcpy(all[c != 0].name, "1234"); }

void bounds__from_element(unsigned char at) {
  struct user u;
  if (at < 8)
    memcpy(&u.name[at], "ab", 2);
}

void bounds__walk(void) {
  struct user *u = malloc(sizeof *u);
  if (u)
    for (char *p = u->name; p <= u->name + 8; p++)
      *p = 0;
  free(u);
}

void bounds__walk_back(void) {
  struct pair s;
  char *p = s.second + 4;
  for (int i = 0; i < 5; i++)
    *--p = 0;
}

void bounds__walk_over_structs(void) {
  struct owner o;
  struct link *l = o.links;
  for (int i = 0; i < 3; i++, l++)
    l->next = 0;
}

void verified__within(unsigned char n) {
  struct user u = {0};
  if (n <= 8)
    memset(u.name, 'a', n), fill(u.name + n, 8 - n), memcpy(global.name + n, u.name, 8 - n);
  strcpy(u.name, "123"), strcat(u.name, "4567");
  snprintf(global.name, sizeof global.name, "%s!", u.name);
  struct pair s = {"1234", "abc"};
  printf("%.4s %s", s.first, s.second), scanf("%4c%3s", s.first, s.second);
}

void verified__whole_struct(void) {
  static struct pair kept;
  struct pair s;
  memset(&s, 0, sizeof s), memset(&s.first, 0, sizeof s), memset(&s.second, 0, sizeof s - offsetof(struct pair, second));
  fill((char *)&s, sizeof s), fill((char *)&kept, sizeof kept), memcpy(&kept.first, &s, sizeof s);
  memset(&global, 0, sizeof global), memset(&global.id, 0, sizeof global);
}

static int id_of(char *name) { return CONTAINER(name, struct user, name)->id + CONTAINER(name, struct user, name)->admin; }
static int end_of(void *first) { return ((struct pair *)first)->end; }
static void *before(void *p, size_t offset) { return memset((char *)p - offset, 0, sizeof(struct user)); }

void verified__container(void) {
  struct user u = {1, "", 2};
  struct pair s = {.end = 3};
  struct owner o = {4, .tail = 5};
  assert(id_of(u.name) == 3 && id_of(global.name) == 0 && end_of(s.first) == 3 && CONTAINER(o.links, struct owner, links)->tail == 5);
  before(u.name, offsetof(struct user, name));
}

void verified__trailing_array_runs_on(void) {
  struct last *l = malloc(sizeof *l + 8);
  if (l)
    strcpy(l->name, "12345678");
  free(l);
}

void verified__either_member(int c) {
  struct pair s;
  struct { int id, grid[2][2], end; } m;
  fill(c ? s.first : s.second, 4);
  for (int *p = &m.grid[0][0], i = 0; i < 4; i++)
    p[i] = 0;
  char rows[3][4];
  memset(rows[0], 0, sizeof rows), memmove(rows[0], rows[1], 8), strcpy(rows[c != 0], "123");
}
