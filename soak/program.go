package soak

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// Inputs is how many values each of the two inputs has.
const Inputs = 8

// writer writes one random program.
type writer struct {
	*rand.Rand
	strings.Builder
	functions int  // how many are already defined, and so can be called
	inLoop    bool // break and continue are allowed
	names     int
	rashness  int // one operation in this many is left unguarded
}

// state is in one struct, but for the arrays, whose overruns a sanitizer must be able to see.
const prelude = `#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node { uint32_t key; struct node *next; };
struct record { uint8_t tag; uint32_t bits : 5, more : 11; uint16_t pair[3]; uint32_t *link; };
union word { uint64_t whole; uint32_t half[2]; uint8_t byte[8]; float real; };

static uint8_t u8; static int8_t i8; static uint16_t u16; static int16_t i16;
static uint32_t u32; static int32_t i32; static uint64_t u64; static int64_t i64;
static uint32_t small[5], large[300], *cursor, *block, block_length;
static uint8_t bytes[24], text[400];
static struct record records[3];
static union word word;
static struct node *list;
static float real; static double wide;
static const uint16_t table[20] = {7, 900, 3, 65535, 0, 12, 12, 400, 1, 2, 31, 32, 33, 255, 256, 5, 77, 4096, 9, 64};

static void *allocate(size_t size) {
  void *p = malloc(size);
  ASSUME(p != NULL);
  return p;
}
static void push(struct node **at, uint32_t key) {
  while (*at && (*at)->key < key) at = &(*at)->next;
  struct node *n = allocate(sizeof *n);
  *n = (struct node){key, *at};
  *at = n;
}
static uint32_t pop(void) {
  struct node *n = list;
  if (!n) return 1;
  uint32_t key = n->key;
  list = n->next;
  free(n);
  return key;
}
static uint32_t triangle(uint32_t n) { return n ? n + triangle(n - 1) : 0; }
static int32_t clamp(double x) { return x > 1e6 ? 1000000 : x >= -1e6 ? (int32_t)x : -1; }
`

const setUp = `  u8 = x, i8 = (int8_t)(y * 37), u16 = table[x + y], i16 = (int16_t)(x - y), u32 = x * 0x9e3779b9u + y;
  i32 = (int32_t)y - 3, u64 = (uint64_t)y << 61 | x, i64 = -(int64_t)x, real = x * 0.3f, wide = y - 2.5;
  cursor = small, block_length = 1 + x % 4, block = allocate(4 * block_length);
  memset(block, y, 4 * block_length);
  for (int i = 0; i < 3; i++) records[i].link = &small[i];
`

const digest = `  uint64_t h = u8 + 3 * i8 + 5u * u16 + 7 * i16 + 11ull * u32 + 13ll * i32 + u64 + (uint64_t)i64 + word.whole + *cursor;
#define MIX(v) (h = (h << 7 | h >> 57) ^ (uint64_t)(v))
  for (int i = 0; i < 5; i++) MIX(small[i]);
  for (int i = 0; i < 24; i++) MIX(bytes[i]);
  for (int i = 0; i < 3; i++) MIX(records[i].tag + records[i].bits + records[i].more + records[i].pair[i] + *records[i].link);
  for (uint32_t i = 0; i < block_length; i++) MIX(block[i]);
  MIX(large[u16 % 300] + large[u8]), MIX(text[u32 % 400] + text[u8]), MIX(clamp(real * 8.0) + clamp(wide));
  while (list) MIX(pop());
  free(block);
  return h;
`

// Program returns C that defines uint64_t run(uint32_t x, uint32_t y), given a macro ASSUME.
func Program(seed uint64) string {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 0))}
	w.rashness = []int{1 << 30, 40, 15}[w.IntN(3)]
	w.WriteString(prelude)
	for ; w.functions < 2; w.functions++ {
		w.printf("static uint32_t f%d(uint32_t x, uint32_t y) {\n", w.functions)
		w.statements(1+w.IntN(3), 2)
		w.printf("return %s;\n}\n", w.expression(2))
	}
	w.WriteString("static uint32_t body(uint32_t x, uint32_t y) {\n")
	w.statements(3+w.IntN(8), 3)
	w.WriteString("return 0;\n}\nstatic uint64_t run(uint32_t x, uint32_t y) {\n" + setUp + "  uint32_t result = body(x, y);\n  u64 += result;\n" + digest + "}\n")
	return w.String()
}

func (w *writer) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

func (w *writer) pick(options ...string) string { return options[w.IntN(len(options))] }

func (w *writer) rash() bool { return w.IntN(w.rashness) == 0 }

// below returns a number less than limit, or rashly one that may equal it.
func (w *writer) below(limit any, depth int) string {
	if w.rash() {
		return fmt.Sprintf("(%s %% (%v + 1))", w.expression(depth), limit)
	}
	return fmt.Sprintf("(%s %% (%v))", w.expression(depth), limit)
}

// place returns an lvalue of an integer type.
func (w *writer) place(depth int) string {
	switch choice := w.IntN(20); {
	case depth == 0 || choice < 9:
		return w.pick("u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "x", "y", "x", "y", "(*cursor)")
	case choice < 11:
		return "small[" + w.below(5, depth-1) + "]"
	case choice < 12:
		return "large[" + w.below(300, depth-1) + "]"
	case choice < 14:
		return "bytes[" + w.below(24, depth-1) + "]"
	case choice < 15:
		return "text[" + w.below(400, depth-1) + "]"
	case choice < 16:
		return "block[" + w.below("block_length", depth-1) + "]"
	case choice < 17:
		return w.pick("word.whole", "word.half["+w.below(2, depth-1)+"]", "word.byte["+w.below(8, depth-1)+"]")
	default:
		return "records[" + w.below(3, depth-1) + "]." + w.pick("tag", "bits", "more", "pair["+w.below(3, depth-1)+"]", "link[0]")
	}
}

// expression returns a uint32_t without side effects.
func (w *writer) expression(depth int) string {
	if depth == 0 || w.IntN(6) == 0 {
		if w.IntN(4) == 0 {
			return w.pick("0u", "1u", "2u", "3u", "7u", "8u", "255u", "0x80000000u", "0xfffffffeu", "1000u")
		}
		return "(uint32_t)" + w.place(depth)
	}
	a, b := w.expression(depth-1), w.expression(depth-1)
	signed := w.pick("(int8_t)", "(int16_t)")
	if w.rash() {
		signed = "(int32_t)"
	}
	forms := []string{
		"%s + %s", "%s - %s", "%s * %s", "%s & %s", "%s | %s", "%s ^ %s", "%s < %s", "%s == %s", "%s >= %s", "%s && !%s",
		"%s / (%s | 1)", "%s %% (%s %% 9 + 1)", "%s << (%s & 31)", "%s >> (%s & 31)", "(int32_t)%s >> (%s & 31)", "(int32_t)%s <= (int32_t)%s",
		signed + "%s " + w.pick("+", "-", "*") + " " + signed + "%s", signed + "%s " + w.pick("/", "%%") + " (" + signed + "%s | 1)",
		"(uint64_t)%s * %s >> 29", "table[(%s ^ %s) %% 20]", "%[1]s & 1 ? %[2]s : ~%[1]s", "__builtin_popcount(%s) + __builtin_clz(%s | 1)",
		"__builtin_bswap32(%s) >> 8 | (uint8_t)%s", "triangle((%s + %s) %% 5)", "(unsigned __int128)%s * u64 >> 64 ^ %s",
		"real < (int8_t)%s || wide >= %s", "clamp(real * (uint8_t)%s - (int16_t)%s / 3.0)", "(cursor == &small[%s %% 5]) + (list && list->key > %s)",
	}
	if w.rash() {
		forms = []string{"%s / %s", "%s << ((%s ^ x) & 33)", "(int8_t)(real * (%s %% 99) + (%s & 1))"}
	}
	return "((uint32_t)(" + fmt.Sprintf(forms[w.IntN(len(forms))], a, b) + "))"
}

func (w *writer) condition() string {
	return w.pick(w.expression(2)+" & 1", w.expression(1)+" < "+w.expression(1), "x "+w.pick("<", "==", "!=", ">")+" "+w.below(Inputs, 1))
}

func (w *writer) statements(count, depth int) {
	for range count {
		if depth > 0 && w.IntN(3) == 0 {
			w.control(depth - 1)
		} else {
			w.simple()
		}
	}
}

func (w *writer) control(depth int) {
	w.names++
	name, body := fmt.Sprint("n", w.names), func() { w.statements(1+w.IntN(3), depth) }
	loop := func(head, tail string) {
		defer func(outer bool) { w.inLoop = outer }(w.inLoop)
		w.inLoop = true
		w.WriteString(head)
		body()
		w.WriteString(tail)
	}
	switch w.IntN(8) {
	case 0, 1, 2:
		w.printf("if (%s) {\n", w.condition())
		body()
		w.WriteString("} else {\n")
		w.statements(w.IntN(3), depth)
		w.WriteString("}\n")
	case 3:
		loop(fmt.Sprintf("for (uint32_t %[1]s = %s %% 4; %[1]s > 0; %[1]s--) { u16 += %[1]s;\n", name, w.expression(1)), "}\n")
	case 4:
		loop(fmt.Sprintf("for (int %[1]s = 0; %[1]s < 3 && (%s); %[1]s++) {\n", name, w.condition()), "}\n")
	case 5:
		w.printf("switch (%s %% 6) {\n", w.expression(1))
		for _, label := range []string{"case 1: case 4", "default", "case 0"} {
			w.printf("%s: {\n", label)
			body()
			w.WriteString(w.pick("} break;\n", "}\n"))
		}
		w.WriteString("}\n")
	case 6:
		// A second way in makes the loop irreducible.
		w.printf("{ uint32_t %[1]s = %s %% 3; if (%s) goto in_%[1]s; top_%[1]s: {\n", name, w.expression(1), w.condition())
		body()
		w.printf("} in_%[1]s: u8 += 3; if (%[1]s--) goto top_%[1]s; }\n", name)
	default:
		w.printf("{ uint32_t %[1]s[2] = {%s, y}, *saved = cursor; cursor = &%[1]s[%s %% 2]; u32 ^= *cursor;", name, w.expression(1), w.expression(1))
		w.printf("*cursor += 5; u16 ^= (uint16_t)%s[1];", name)
		if w.rash() {
			w.printf("if (%s)", w.condition())
		}
		w.WriteString("cursor = saved; }\n")
	}
}

func (w *writer) simple() {
	e := func() string { return w.expression(1) }
	switch w.IntN(26) {
	case 0:
		w.printf("cursor = %s;\n", w.pick("&small["+e()+" % 5]", "&large["+e()+" % 300]", "records["+e()+" % 3].link", "&word.half["+e()+" % 2]"))
	case 1:
		w.printf("records[%s %% 3].link = cursor;\n", e())
	case 2:
		w.printf("{ struct record r = records[%s %% 3]; records[%s] = r; }\n", e(), w.below(3, 1))
	case 3, 4:
		w.printf("memmove(%s + %s %% 12, %s + %s %% 12, %s);\n", w.pick("bytes", "text"), e(), w.pick("bytes", "text"), e(), w.below(14, 1))
	case 5:
		w.printf("memset(%s + %s %% 12, (uint8_t)%s, %s);\n", w.pick("bytes", "text", "(char *)large"), e(), e(), w.below(14, 1))
	case 6:
		w.printf("memcpy(%s);\n", w.pick("&u32, bytes + "+w.below(21, 1)+", 4", "text + "+e()+" % 300, &u64, 8",
			"large, text + "+e()+" % 50, "+w.pick("340", e()+" % 340"), "&word, small, "+e()+" % 9"))
	case 7:
		w.printf("push(&list, %s %% 16);\n", e())
	case 8:
		w.WriteString("{ uint32_t key = pop(); u32 += key; }\n")
	case 9:
		w.printf("{ uint32_t n = 1 + %s %% 5, *old = block; block = allocate(4 * n); memset(block, 1, 4 * n);", e())
		w.WriteString("memcpy(block, old, 4 * (n < block_length ? n : block_length)); block_length = n;")
		if w.rash() {
			w.printf("if (%s) cursor = old;", w.condition())
		}
		w.WriteString("free(old); }\n")
	case 10:
		w.printf("%s = %s;\n", w.pick("real", "wide"), w.pick("real * 0.75f + (int8_t)"+e(), "wide / 3 - real", "real < wide ? real : -wide", "(uint16_t)"+e()+" / 7.0f"))
	case 11:
		if w.functions > 0 {
			w.printf("{ uint32_t result = f%d(%s, %s); u32 ^= result; }\n", w.IntN(w.functions), e(), e())
		}
	case 12:
		jump := "return " + e()
		if w.inLoop {
			jump = w.pick("break", "continue")
		}
		w.printf("if (%s) %s;\n", w.condition(), jump)
	case 13:
		w.printf("cursor = (uint32_t *)(((uintptr_t)cursor | %s %% 4) & ~(uintptr_t)3);\n", e())
	default:
		w.printf("{ uint32_t value = %s; %s %s value; }\n", w.expression(3), w.place(2), w.pick("=", "=", "^=", "|="))
	}
}
