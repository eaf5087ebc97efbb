package why3

import (
	"fmt"
	"math/big"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"cupel/internal/ir"
)

var target64 = ir.Target{PointerBits: 64}

// answers has z3 try every goal of a module.
func answers(t *testing.T, text, module string, seconds int) []Answer {
	t.Helper()
	if _, err := exec.LookPath("why3"); err != nil {
		t.Skip("why3 is not installed")
	}
	body := regexp.MustCompile(`(?ms)^module ` + module + `$.*?^end$`).FindString(text)
	var goals []Goal
	for _, match := range regexp.MustCompile(`goal (\w+)`).FindAllStringSubmatch(body, -1) {
		goals = append(goals, Goal{Module: module, Name: match[1]})
	}
	s, err := open(t.Context(), &Document{Text: text})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = s.close() }()
	all, err := s.prove(t.Context(), "z3", seconds, goals)
	if err != nil || len(all) == 0 {
		t.Fatalf("no answers for %s: %v", module, err)
	}
	return all
}

func requireProved(t *testing.T, text, module string) {
	t.Helper()
	for _, a := range answers(t, text, module, 300) {
		if !a.isProved() {
			t.Errorf("%s.%s: %s", module, a.Name, a.Result)
		}
	}
}

func signed(n *big.Int, width int) *big.Int {
	if n.Bit(width-1) == 0 {
		return n
	}
	return new(big.Int).Sub(n, power(width))
}

// facts lists what each operation gives for two numbers.
func facts(i integer, a, b *big.Int, distance int) (list []string) {
	x, y, sa, sb := i.Literal(a), i.Literal(b), signed(a, i.Bits), signed(b, i.Bits)
	n := func() *big.Int { return new(big.Int) }
	gives := func(operation, right string, want *big.Int) {
		list = append(list, relate(i.apply(operation, x, right), "=", i.Literal(want)))
	}
	holds := func(predicate string, want bool) {
		list = append(list, relate(i.apply(predicate, x, y), "<->", fmt.Sprint(want)))
	}
	leaves := func(exact *big.Int) bool { return signed(n().And(exact, ones(i.Bits)), i.Bits).Cmp(exact) != 0 }
	gives("add", y, n().Add(a, b))
	gives("sub", y, n().Sub(a, b))
	gives("mul", y, n().Mul(a, b))
	gives("bw_and", y, n().And(a, b))
	gives("bw_or", y, n().Or(a, b))
	gives("bw_xor", y, n().Xor(a, b))
	gives("lsl_bv", i.Literal(distance), n().Lsh(a, uint(distance)))
	gives("lsr_bv", i.Literal(distance), n().Rsh(a, uint(distance)))
	gives("asr_bv", i.Literal(distance), n().Rsh(sa, uint(distance)))
	if b.Sign() != 0 {
		gives("udiv", y, n().Quo(a, b))
		gives("urem", y, n().Rem(a, b))
		gives("sdiv", y, n().Quo(sa, sb))
		gives("srem", y, n().Rem(sa, sb))
	}
	holds("ult", a.Cmp(b) < 0)
	holds("uge", a.Cmp(b) >= 0)
	holds("sle", sa.Cmp(sb) <= 0)
	holds("sgt", sa.Cmp(sb) > 0)
	holds("uadd_overflow", n().Add(a, b).BitLen() > i.Bits)
	holds("umul_overflow", n().Mul(a, b).BitLen() > i.Bits)
	holds("sadd_overflow", leaves(n().Add(sa, sb)))
	holds("ssub_overflow", leaves(n().Sub(sa, sb)))
	holds("smul_overflow", leaves(n().Mul(sa, sb)))
	return list
}

func TestIntegersAgreeWithArithmetic(t *testing.T) {
	for _, models := range []Models{{}, {MathematicalIntegers: true}} {
		t.Run(fmt.Sprint(models), func(t *testing.T) {
			t.Parallel()
			l, text := newLibrary(models, target64), "(** A test. *)"
			for _, width := range []int{1, 5, 8, 32} {
				i, wide, cases := l.integer(width), l.integer(64), 1
				if !i.Mathematical {
					cases = 8
				}
				numbers := rapid.Map(rapid.Uint64Max(ones(width).Uint64()), func(n uint64) *big.Int { return new(big.Int).SetUint64(n) })
				var all []string
				for seed := range cases {
					a, b := numbers.Example(2*seed+width), numbers.Example(2*seed+width+1)
					all = append(append(all, facts(i, a, b, seed%width)...),
						equal(i.resize(i.Literal(a), wide, true), wide.Literal(signed(a, width))), equal(wide.resize(wide.Literal(a), i, false), i.Literal(a)))
				}
				text += fmt.Sprintf("\n  goal width_%d : %s", width, and(all...))
			}
			l.write("Test", text)
			requireProved(t, l.out.String(), "Test")
		})
	}
}

// TestHintsFollowFromMeanings defines the functions of memory that are only declared, and proves
// their axioms. These do not depend on the width of a pointer, so a narrow one keeps that quick.
func TestHintsFollowFromMeanings(t *testing.T) {
	l := newLibrary(Models{}, ir.Target{PointerBits: 8})
	l.require("I16P")
	text := strings.NewReplacer(
		"function plus i8 i8 : i8", "function plus (a b: i8) : i8 = I8.add a b",
		"function scaled i8 i8 : i8", "function scaled (a b: i8) : i8 = I8.mul a b",
		"function written i8 : i8", "function written (a: i8) : i8 = a",
		"function measured i8 : i8", "function measured (a: i8) : i8 = a",
		"predicate fits i8 i8 i8", "predicate fits "+inline+" (whole o n: i8) = inside whole o n",
		"function word State.contents i8 : I16.i16", "function word "+inline+" (c: State.contents) (o: i8) : i16 = assembled c o",
		" /\\ State.is_pattern (image v)", "",
	).Replace(l.out.String())
	text = regexp.MustCompile(`axiom (adds|is_itself|distance|scales|same_index|measures|meaning|inside_fits|fits_below|parts_fit|whole|of_pattern|of_splice)( : forall [\w ]+) \[.*?\]\.`).ReplaceAllString(text, "goal $1$2.")
	for _, module := range []string{"Ptr", "I16P"} {
		t.Run(module, func(t *testing.T) {
			t.Parallel()
			requireProved(t, text, module)
		})
	}
}

// wholeInterface uses each name of the interface at its type.
const wholeInterface = `(** A test. *)
  use int.Int
  use real.RealInfix
  constant a : I32.i32 = I32.of_int (I32.size + I32.max_int + I32.two_power_size + I32.to_uint I32.undef + I32.to_int I32.undef)
  constant b : I32.i32 = I32.lsl (I32.lsr (I32.asr (I32.bw_not (I32.srem (I32.sdiv a a) a)) 1) 2) 3
  constant m : Rounding.mode = Rounding.NearestTiesToEven
  constant x : Float.float = Float.frem m (Float.of_real m (Float.min +. Float.max)) Float.undef
  constant y : Double.double = Double.fadd m (Double.of_real m (Float.to_real m x)) Double.undef
  predicate floats = Float.is_finite x /\ Float.is_infinite x /\ Double.is_NaN y /\ Double.une y y /\ Float.size < Float.max_representable_integer
  constant row : ArrayI32_4.ai32_4 = ArrayI32_4.([<-]) ArrayI32_4.undef (ArrayI32_4.elem_num + ArrayI32_4.size + ArrayI32_4.elem_size) a
  constant lanes : VectorFloat_2.vfloat_2 = VectorFloat_2.fmul m VectorFloat_2.undef VectorFloat_2.undef
  constant words : VectorI32_2.vi32_2 = VectorI32_2.lsl (VectorI32_2.add VectorI32_2.undef VectorI32_2.undef) VectorI32_2.undef
  constant p : I32P.i32p = I32P.offset_pointer (I32P.of_ptrint (I32P.to_ptrint I32P.null)) (I32P.size + I32P.elem_size)
  constant made : (State.state, I32P.i32p) = Alloc.alloc (I32P.store State.blank_state p (ArrayI32_4.([]) row 0)) I32P.elem_size
  constant places : MemorySet.mem_set I32.i32 = MemorySet.offset_memset (MemorySet.add p MemorySet.empty) Set.empty
  constant s : State.state = MemorySet.havoc State.blank_state places
  predicate memory = Pointer.separated p 32 (Pointer.cast p) 32 /\ Pointer.valid_read s p 32 /\ Pointer.valid_write s p 32 /\
    Alloc.allocated_before s p /\ Alloc.allocated_after s p /\ MemorySet.mem p places /\ I32P.load s p = b /\
    ArrayI32_4P.load s p = row /\ Type_pairP.store s p Type_pair.undef = s /\ I5.undef = I5.undef
  goal contradiction : false`

func TestNoModelProvesFalse(t *testing.T) {
	scalar := func(t ir.Type) []*ir.Shape { return []*ir.Shape{{Scalar: t, Size: t.Bytes()}} }
	for n := range 8 {
		models := Models{n&1 != 0, n&2 != 0, n&4 != 0}
		t.Run(fmt.Sprint(models), func(t *testing.T) {
			t.Parallel()
			l := newLibrary(models, target64)
			l.kindOf(&ir.Shape{Kind: ir.VectorShape, Count: 2, Members: scalar(ir.Int(32)), Size: 8})
			l.kindOf(&ir.Shape{Kind: ir.VectorShape, Count: 2, Members: scalar(ir.F32), Size: 8})
			l.kindOf(&ir.Shape{Kind: ir.ArrayShape, Count: 4, Members: scalar(ir.Int(32)), Size: 16})
			l.kindOf(&ir.Shape{Kind: ir.StructShape, Name: "pair", Members: slices.Concat(scalar(target64.Pointer()), scalar(ir.F64)), Offsets: []uint64{0, 8}, Size: 16})
			l.complete()
			l.write("Test", wholeInterface)
			if answers(t, l.out.String(), "Test", 1)[0].isProved() {
				t.Error("the axioms are contradictory")
			}
		})
	}
}
