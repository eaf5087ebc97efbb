package llvm

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/ir"
)

// Each form is a result type and an instruction. T is the type under test, and each $ is a
// random constant of the type before it.
var (
	integerForms = `T|add T $, $; T|sub T $, $; T|mul T $, $; T|and T $, $; T|or T $, $; T|xor T $, $
		T|shl T $, $; T|lshr T $, $; T|ashr T $, $; T|udiv T $, $; T|srem T $, $
		i1|icmp ugt T $, $; i1|icmp uge T $, $; i1|icmp sgt T $, $; i1|icmp sle T $, $; i1|icmp ne T $, $
		i200|sext T $ to i200; double|sitofp T $ to double; half|uitofp T $ to half
		T|@smin(T $, T $); T|@smax(T $, T $); T|@umin(T $, T $); T|@umax(T $, T $); T|@abs(T $, i1 false)
		i8|@scmp(T $, T $); i2|@ucmp(T $, T $); T|@fshl(T $, T $, T $); T|@fshr(T $, T $, T $)
		T|@sadd.sat(T $, T $); T|@ssub.sat(T $, T $); T|@uadd.sat(T $, T $); T|@usub.sat(T $, T $)
		{T, i1}|@sadd.with.overflow(T $, T $); {T, i1}|@ssub.with.overflow(T $, T $); {T, i1}|@smul.with.overflow(T $, T $)
		{T, i1}|@uadd.with.overflow(T $, T $); {T, i1}|@usub.with.overflow(T $, T $); {T, i1}|@umul.with.overflow(T $, T $)
		T|@bitreverse(T $); T|@ctpop(T $); T|@ctlz(T $, i1 false); T|@cttz(T $, i1 true)
		T|@vector.reduce.add(<3 x T> $); T|@vector.reduce.smin(<3 x T> $); T|@vector.reduce.xor(<3 x T> $)
		T|extractelement <3 x T> $, i2 $; <3 x T>|insertelement <3 x T> $, T $, i2 $
		<3 x T>|shufflevector <2 x T> $, <2 x T> $, <3 x i32> <i32 3, i32 poison, i32 0>
		<2 x T>|select <2 x i1> $, <2 x T> $, <2 x T> $; <2 x T>|select i1 $, <2 x T> $, <2 x T> $`
	floatForms = `T|fadd T $, $; T|fsub T $, $; T|fmul T $, $; T|fdiv T $, $; T|frem T $, $; T|fneg T $
		i1|fcmp olt T $, $; i1|fcmp uge T $, $; i1|fcmp one T $, $; i9|fptosi T $ to i9
		T|@fabs(T $); T|@copysign(T $, T $); T|@fma(T $, T $, T $); T|@minimum(T $, T $); T|@maximum(T $, T $)
		T|@minimumnum(T $, T $); T|@maximumnum(T $, T $); T|@minnum(T 0x7FF8000000000000, T 1.0); T|@maxnum(T 1.0, T -2.0)
		T|@floor(T $); T|@ceil(T $); T|@trunc(T $); T|@round(T $); T|@roundeven(T $); T|@rint(T $)
		i8|@fptosi.sat(T $); i8|@fptoui.sat(T $)`
	otherForms = `i48|@bswap(i48 $); i16|bitcast <16 x i1> $ to i16; <4 x i8>|bitcast i32 $ to <4 x i8>
		<2 x i32>|bitcast <8 x i8> $ to <2 x i32>; <4 x i16>|bitcast <2 x i32> $ to <4 x i16>; <2 x float>|bitcast i64 $ to <2 x float>
		i8|extractvalue {i1, [2 x {i8, i8}]} {i1 true, [2 x {i8, i8}] [{i8, i8} {i8 $, i8 $}, {i8, i8} {i8 $, i8 $}]}, 1, 1, 0
		{i8, [2 x i4], i8}|insertvalue {i8, [2 x i4], i8} zeroinitializer, i4 $, 1, 1
		float|fptrunc double $ to float; fp128|fpext float $ to fp128
		i1|@is.fpclass(half $, i32 #); i1|@is.fpclass(double $, i32 #); i1|@is.fpclass(bfloat $, i32 #); i1|@is.fpclass(fp128 $, i32 #)
		i1|@is.fpclass(x86_fp80 0xK7FFF8000000000000000, i32 #); i1|@is.fpclass(x86_fp80 0xKFFFFC000000000000000, i32 #)
		i1|@is.fpclass(x86_fp80 0xK00018000000000000000, i32 #); i1|@is.fpclass(x86_fp80 0xK80000000000000000001, i32 #)
		float|@experimental.constrained.fdiv(float 1.0, float 3.0, metadata !"round.downward", metadata !"fpexcept.ignore")
		i1|@experimental.constrained.fcmp(float $, float $, metadata !"ule", metadata !"fpexcept.ignore")`
)

// randomConstant favours the edges of a type: it joins runs of equal bits.
func randomConstant(r *rand.Rand, t string) string {
	var lanes, bits int
	var lane string
	if _, err := fmt.Sscanf(strings.TrimSuffix(t, ">"), "<%d x %s", &lanes, &lane); err == nil {
		var elements []string
		for range lanes {
			elements = append(elements, lane+" "+randomConstant(r, lane))
		}
		return "<" + strings.Join(elements, ", ") + ">"
	}
	if _, err := fmt.Sscanf(t, "i%d", &bits); err != nil {
		bits = map[string]int{"half": 16, "bfloat": 16, "float": 32, "double": 64, "fp128": 128}[t]
		if r.IntN(3) == 0 {
			return fmt.Sprintf("bitcast (i%d %d to %s)", bits, new(big.Int).Lsh(big.NewInt(r.Int64N(1<<12)), uint(bits-12)), t)
		}
		return fmt.Sprintf("bitcast (i%d %s to %s)", bits, randomConstant(r, fmt.Sprint("i", bits)), t)
	}
	n, bit := new(big.Int), r.UintN(2)
	for i := range bits {
		if r.IntN(2*min(i, bits-i)+2) == 0 {
			bit ^= 1
		}
		n.SetBit(n, i, bit)
	}
	return n.String()
}

func instantiate(r *rand.Rand, form string) (result, instruction string) {
	result, form, _ = strings.Cut(strings.TrimSpace(form), "|")
	if name, ok := strings.CutPrefix(form, "@"); ok {
		form = "call " + result + " @llvm." + name
	}
	var t string
	return result, holes.ReplaceAllStringFunc(form, func(hole string) string {
		if hole == "#" {
			return fmt.Sprint(r.IntN(1024))
		}
		if hole != "$" {
			t = strings.TrimSuffix(hole, " $")
		}
		return strings.TrimSuffix(hole, "$") + randomConstant(r, t)
	})
}

var holes = regexp.MustCompile(`#|((<\d+ x \w+>|\w+) )?\$`)

// LLVM's constant folder says what each instruction and intrinsic gives.
func TestMeaningAgreesWithLLVM(t *testing.T) {
	forms := otherForms
	for _, scalar := range []string{"i1", "i7", "i32", "i128"} {
		forms += ";" + strings.ReplaceAll(integerForms, "T", scalar)
	}
	for _, scalar := range []string{"half", "double"} {
		forms += ";" + strings.ReplaceAll(floatForms, "T", scalar)
	}
	for _, layout := range []string{"e", "E"} {
		r := rand.New(rand.NewPCG(1, uint64(layout[0])))
		var instructions []string
		var text strings.Builder
		fmt.Fprintf(&text, "target datalayout = %q\n", layout)
		for _, form := range strings.FieldsFunc(forms, func(c rune) bool { return c == ';' || c == '\n' }) {
			for range 16 {
				result, instruction := instantiate(r, form)
				fmt.Fprintf(&text, "define %s @f%d() { %%r = %s \n ret %[1]s %%r }\n", result, len(instructions), instruction)
				instructions = append(instructions, instruction)
			}
		}
		plain := assemble(t, text.String(), Options{})
		folded := must(Read("folded", bitcodetest.Run(t, []byte(text.String()), "opt-"+bitcodetest.Latest, "-passes=instcombine"), Options{}))
		for i, instruction := range instructions {
			compareWithFolded(t, instruction, plain, folded, fmt.Sprint("f", i))
		}
	}
}

func compareWithFolded(t *testing.T, instruction string, plain, folded *ir.Module, name string) {
	f := function(folded, name)
	if len(f.Blocks[0].Instrs) != 1 {
		t.Errorf("LLVM did not fold %s", instruction)
		return
	}
	got, _ := run(plain, name)
	want, _ := run(folded, name)
	for i, v := range f.Blocks[0].Instrs[0].Args {
		if c := f.Consts[^v]; !c.Undef && got[i].Cmp(want[i]) != 0 && (!isNaN(c.Type, got[i]) || !isNaN(c.Type, want[i])) {
			t.Errorf("%s gives %x, want %x", instruction, got, want)
		}
	}
}

func isNaN(t ir.Type, bits *big.Int) bool {
	if !t.IsFloat() {
		return false
	}
	for i := int(fractionBits[t]); i < int(t.Bits)-1; i++ {
		if bits.Bit(i) == 0 {
			return false
		}
	}
	return bits.TrailingZeroBits() < fractionBits[t]
}
