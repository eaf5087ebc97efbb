// A stack machine runs without checks whatever its load-time checker accepts. The checker
// records a jump's depth over that of an earlier jump to the same place.
// expect: failed
// large: -DSIZE=160
#include <assert.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#ifndef SIZE
#define SIZE 16
#endif

unsigned char nondet_uchar(void);

#define STACK 4

enum { PUSH, ADD, DUP, DROP, SWAP, JUMP_IF_ZERO, OPCODES };
struct instruction { uint8_t op, operand; };

static bool accepts(const struct instruction *code) {
  static const int8_t pops[OPCODES] = {0, 2, 1, 1, 2, 1}, pushes[OPCODES] = {1, 1, 2, 0, 2, 0};
  int8_t depth_at[SIZE];
  memset(depth_at, -1, sizeof depth_at);
  int depth = 0;
  for (int pc = 0; pc < SIZE; pc++) {
    struct instruction in = code[pc];
    if (depth_at[pc] >= 0 && depth_at[pc] != depth) return false;
    if (in.op >= OPCODES || depth < pops[in.op]) return false;
    depth += pushes[in.op] - pops[in.op];
    if (depth > STACK) return false;
    if (in.op == JUMP_IF_ZERO) {
      if (in.operand <= pc || in.operand >= SIZE) return false;
      depth_at[in.operand] = (int8_t)depth;
    }
  }
  return depth == 1;
}

static int run(const struct instruction *code) {
  uint32_t stack[STACK] = {0}, top;
  int sp = 0;
  for (int pc = 0; pc < SIZE;) {
    struct instruction in = code[pc++];
    switch (in.op) {
    case PUSH: stack[sp++] = in.operand; break;
    case ADD: sp--; stack[sp - 1] += stack[sp]; break;
    case DUP: stack[sp] = stack[sp - 1]; sp++; break;
    case DROP: sp--; break;
    case SWAP: top = stack[sp - 1]; stack[sp - 1] = stack[sp - 2]; stack[sp - 2] = top; break;
    default: if (stack[--sp] == 0) pc = in.operand;
    }
  }
  return sp;
}

int main(void) {
  struct instruction code[SIZE];
  for (int i = 0; i < SIZE; i++) {
    code[i].op = nondet_uchar();
    code[i].operand = nondet_uchar();
  }
  if (accepts(code)) assert(run(code) == 1);
  return 0;
}
