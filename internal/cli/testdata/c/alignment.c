// Casts of pointers to types that need more alignment.
struct packet { int length; char kind, data[11]; };
struct __attribute__((packed)) field { int value; };

static struct packet kept;

int alignment__by_way_of_void(void) { _Alignas(int) char bytes[8] = ""; return *(int *)(void *)(bytes + 1); }
int alignment__member(void) { struct packet p = {0}; return *(int *)p.data; }
int alignment__whole_member(void) { struct packet p = {0}; return ((int *)&p.data)[1]; }
void alignment__element(void) { struct packet p, *q = &p; *(short *)&q->data[2] = 1; }

int verified__aligned_element(void) { struct packet p = {0}; return *(int *)&p.data[3]; }
int verified__packed(void) { struct packet p = {0}; return ((struct field *)p.data)->value + ((struct field *)kept.data)->value; }
