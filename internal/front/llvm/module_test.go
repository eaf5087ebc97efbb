package llvm

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"cupel/internal/check"
	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/ir"
)

const (
	samples     = "../bitcode/testdata/"
	unoptimised = " -O1 -g -Xclang -disable-llvm-passes -fno-discard-value-names "
)

func assemble(t testing.TB, text string, options Options) *ir.Module {
	return must(Read("test.ll", bitcodetest.Assemble(t, bitcodetest.Latest, text), options))
}

func compile(t testing.TB, version, source, flags string) *ir.Module {
	data := bitcodetest.Clang(t, version, []byte(source), "-xc"+unoptimised+flags+" -")
	return must(Read("test.c", data, Options{Unoptimised: true}))
}

func symbol(m *ir.Module, name string) *ir.Symbol {
	return m.Symbols[slices.IndexFunc(m.Symbols, func(s *ir.Symbol) bool { return s.Name == name })]
}

func function(m *ir.Module, name string) *ir.Func {
	f := must(symbol(m, name).Func())
	return must(f, ir.Verify(f))
}

func find(f *ir.Func, op ir.Op) (found []*ir.Instr) {
	for _, block := range f.Blocks {
		for i := range block.Instrs {
			if block.Instrs[i].Op == op {
				found = append(found, &block.Instrs[i])
			}
		}
	}
	return found
}

// loadAll loads every definition and its debug information, and lists what is unmodelled.
func loadAll(m *ir.Module) (unmodelled []string, err error) {
	for _, s := range m.Symbols {
		if s.Global != nil {
			g, err := s.Global()
			if err != nil {
				return nil, err
			}
			g.Variable()
		}
		if s.Func == nil {
			continue
		}
		f, err := s.Func()
		if err != nil {
			return nil, err
		}
		if err := ir.Verify(f); err != nil {
			return nil, err
		}
		s.Signature()
		for _, block := range f.Blocks {
			f.Debug.Locate(block.Terminator().Pos)
			f.Debug.Variable(block.Instrs[0].Var)
		}
		for _, in := range find(f, ir.Unmodelled) {
			unmodelled = append(unmodelled, in.Extra.Text)
		}
	}
	return unmodelled, nil
}

func TestSamplesAreFullyModelled(t *testing.T) {
	for _, version := range bitcodetest.Versions {
		for _, flags := range []string{"sample.c -O0", "sample.c -O3 -g", "sample.cpp" + unoptimised, "sample.cpp -O2"} {
			t.Run(version+" "+flags, func(t *testing.T) {
				t.Parallel()
				m := must(Read("sample", bitcodetest.Clang(t, version, nil, samples+flags), Options{}))
				if left, err := loadAll(m); err != nil || left != nil {
					t.Error(left, err)
				}
			})
		}
	}
	flags := strings.Fields(samples + "sample.rs --crate-type=lib --emit=llvm-bc=- -g -Copt-level=1 -Cno-prepopulate-passes")
	if left, err := loadAll(must(Read("sample", bitcodetest.Run(t, nil, "rustc", flags...), Options{Unoptimised: true}))); err != nil || left != nil {
		t.Error(left, err)
	}
}

func TestWhatHasNoSemanticsIsNamed(t *testing.T) {
	got := must(loadAll(assemble(t, string(must(os.ReadFile(samples+"rare.ll")))+`
		define void @asm() { call void asm "cpuid", ""()  ret void }
		define i64 @cycles() { %1 = call i64 @llvm.readcyclecounter()  ret i64 %1 }
		define void @huge(ptr %p) { load [99999999 x i8], ptr %p  ret void }`, Options{})))
	want := []string{
		"a pointer into address space 1", "a scalable vector", "asm goto", "the instruction catchswitch",
		`the inline assembly "cpuid"`, `the intrinsic "llvm.readcyclecounter"`, "a value of more than 16384 scalars",
		`the indirect function "chosen"`,
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestProgramRunsOnEveryTarget(t *testing.T) {
	builds := [][2]string{{"14", "x86_64-linux"}, {"19", "x86_64-linux"}, {"14", "aarch64-linux"}}
	for target := range strings.FieldsSeq(`x86_64-linux x86_64-windows i686-linux aarch64-linux aarch64_be-linux arm64-apple-macos
		thumbv7m-none-eabi riscv32 riscv64 powerpc-linux powerpc64-linux powerpc64le-linux loongarch64-linux s390x-linux wasm32`) {
		builds = append(builds, [2]string{bitcodetest.Latest, target})
	}
	for _, build := range builds {
		for _, level := range []string{unoptimised, " -O2"} {
			t.Run(build[0]+" "+build[1]+level[:4], func(t *testing.T) {
				t.Parallel()
				data := bitcodetest.Clang(t, build[0], nil, "testdata/program.c --target="+build[1]+level)
				if line, failure := run(must(Read("program.c", data, Options{})), "main"); failure != nil || line[0].Sign() != 0 {
					t.Errorf("line %v, fault %v", line, failure)
				}
			})
		}
	}
}

func TestMissingVariadicArgumentIsOutOfBounds(t *testing.T) {
	m := compile(t, bitcodetest.Latest, `
		int nth(int n, ...) { __builtin_va_list l; __builtin_va_start(l, n); int x; do x = __builtin_va_arg(l, int); while (n--); return x; }
		int f(int n) { return nth(n, 4, 5); }`, "")
	if got, failure := run(m, "f", 1); failure != nil || got[0].Int64() != 5 {
		t.Errorf("the last argument is %v, %v", got, failure)
	}
	if _, failure := run(m, "f", 2); failure == nil || failure.kind != check.Bounds {
		t.Errorf("reading past the last argument gives %v", failure)
	}
}

func TestSanitizerHandlersBecomeFaults(t *testing.T) {
	cases := []struct {
		body string
		want fault
	}{
		{"return x + 2147483647;", fault{check.Overflow, "%d + %d does not fit in `int` | 5 | 7fffffff"}},
		{"return -2147483647 - x;", fault{check.Overflow, "%d - %d does not fit in `int` | 80000001 | 5"}},
		{"return x * ((__int128)1 << 126);", fault{check.Overflow, "%d * %d does not fit in `__int128` | 5 | 40000000000000000000000000000000"}},
		{"return -(-2147483643 - x);", fault{check.Overflow, "-(%d) does not fit in `int` | 80000000"}},
		{"return 7u % (x - 5);", fault{check.Division, "%u cannot be divided by %u in `unsigned int` | 7 | 0"}},
		{"return x << 40L;", fault{check.Shift, "%d of type `int` cannot be shifted by %d | 5 | 28"}},
		{"int a[4] = {0}; return a[-1L * x];", fault{check.Bounds, "index %d is outside `int[4]` | fffffffffffffffb"}},
		{"int a[x - 5]; return 0;", fault{check.Bounds, "an array's length is %d, which is not positive | 0"}},
		{"return (char)(x * 64.f);", fault{check.FloatToInt, "%f is outside the range of `char` | 43a00000"}},
		{"return *(_Bool *)&x;", fault{check.InvalidValue, "%u is not a value of `_Bool` | 5"}},
		{"__builtin_unreachable();", fault{check.Unreachable, ""}},
	}
	var source strings.Builder
	for i, c := range cases {
		fmt.Fprintf(&source, "int f%d(int x) { %s }\n", i, c.body)
	}
	flags := "--target=x86_64-linux -fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,array-bounds,float-cast-overflow,vla-bound,unreachable,bool"
	for _, version := range bitcodetest.Versions {
		m, trapping := compile(t, version, source.String(), flags+" -fno-sanitize-recover=all"), compile(t, version, source.String(), flags+" -fsanitize-trap=all")
		for i, c := range cases {
			name := fmt.Sprint("f", i)
			if _, got := run(m, name, 5); got == nil || *got != c.want {
				t.Errorf("clang %s: %s gives %v, want %v", version, c.body, got, c.want)
			}
			if _, got := run(trapping, name, 5); got == nil || got.kind != c.want.kind {
				t.Errorf("clang %s: %s traps with %v, want %v", version, c.body, got, c.want.kind)
			}
			if f := function(m, name); slices.ContainsFunc(f.Consts, func(c ir.Const) bool { return c.Symbol != nil }) {
				t.Errorf("clang %s: the handler or its data is still used in\n%s", version, f)
			}
		}
	}
}

func TestPromisesAreObligations(t *testing.T) {
	m := assemble(t, `
		@g = global i64 0
		define void @range(i8 noundef range(i8 -2, 3) %x) { ret void }
		define i8 @poison(i8 range(i8 -2, 3) %x) { ret i8 %x }
		define void @nonnull(ptr noundef nonnull align 4 %p) { ret void }
		define void @maybe(ptr dereferenceable_or_null(8) %p) { ret void }
		define void @offset(i64 %n) { %p = getelementptr i8, ptr @g, i64 %n  call void @maybe(ptr %p)  ret void }
		define noundef range(i8 0, 2) i8 @result(i8 %x) { ret i8 %x }
		define void @load(i8 %x) { store i8 %x, ptr @g  load i8, ptr @g, !range !{i8 0, i8 2, i8 7, i8 9}, !noundef !{}  ret void }
		define void @assume(i1 %x) { call void @llvm.assume(i1 %x)  ret void }
		define void @bundle(ptr %p) { call void @llvm.assume(i1 true) ["align"(ptr %p, i32 8, i32 2)]  ret void }`, Options{})
	for _, c := range []struct {
		function  string
		good, bad uint64
		kind      check.Kind
	}{
		{"range", 0xfe, 3, check.InvalidValue}, {"range", 2, 0xfd, check.InvalidValue},
		{"nonnull", 4, 0, check.Null}, {"nonnull", 8, 6, check.Alignment},
		{"maybe", 0, 1, check.Bounds}, {"offset", 0, 1, check.Bounds},
		{"result", 1, 2, check.InvalidValue}, {"load", 8, 2, check.InvalidValue},
		{"assume", 1, 0, check.InvalidValue}, {"bundle", 10, 8, check.Alignment},
	} {
		_, good := run(m, c.function, c.good)
		if _, bad := run(m, c.function, c.bad); good != nil || bad == nil || bad.kind != c.kind {
			t.Errorf("%+v gives %v and %v", c, good, bad)
		}
	}
	if got, failure := run(m, "poison", 3); failure != nil || got[0].Int64() == 3 {
		t.Errorf("without noundef, a value out of range gives %v, %v", got, failure)
	}
}

func TestExpansionsThatLLVMDoesNotFold(t *testing.T) {
	for body, want := range map[string]string{
		"%r = call i32 @llvm.fshl(i32 1, i32 -1, i32 %x)":     "3f",
		"%r = call i32 @llvm.sshl.sat(i32 -99999999, i32 %x)": "80000000",
		"%r = call i32 @llvm.ushl.sat(i32 3, i32 %x)":         "60",
		`%v = call {<2 x i32>, <2 x i1>} @llvm.uadd.with.overflow(<2 x i32> <i32 1, i32 -1>, <2 x i32> splat (i32 2))
			%o = extractvalue {<2 x i32>, <2 x i1>} %v, 1  %b = bitcast <2 x i1> %o to i2  %r = zext i2 %b to i32`: "2",
		"%r = call i32 @llvm.lround(double -2.5)":                                                           "fffffffd",
		"%r = call i32 @llvm.lrint(double 2.5)":                                                             "2",
		"%r = call i32 @llvm.lround(double 2147483647.5)":                                                   "deadbeef",
		"%r = call i32 @llvm.x86.sse.movmsk.ps(<4 x float> <float -1.0, float 1.0, float -0.0, float 0.0>)": "5",
		"%r = extractelement <2 x i32> <i32 1, i32 2>, i32 %x":                                              "deadbeef",
		"%p = call ptr @llvm.load.relative(ptr @table, i32 0)  %r = load i32, ptr %p":                       "2",
		"atomicrmw udec_wrap ptr @g, i32 %x monotonic  %r = load i32, ptr @g":                               "0",
		"atomicrmw uinc_wrap ptr @g, i32 %x monotonic  %r = load i32, ptr @g":                               "2",
		"%v = load <8 x i1>, ptr @bits  %b = extractelement <8 x i1> %v, i32 %x  %r = zext i1 %b to i32":    "1",
		`%v = call <4 x i32> @llvm.masked.load(ptr align 4 @g, <4 x i1> <i1 0, i1 1, i1 0, i1 0>, <4 x i32> splat (i32 16))
			%r = call i32 @llvm.vector.reduce.add(<4 x i32> %v)`: "32",
		`%p = getelementptr i32, ptr @g, <2 x i64> <i64 9, i64 0>
			call void @llvm.masked.scatter(<2 x i32> <i32 7, i32 8>, <2 x ptr> align 4 %p, <2 x i1> <i1 0, i1 1>)  %r = load i32, ptr @g`: "8",
	} {
		m := assemble(t, `@g = global [2 x i32] [i32 1, i32 2]
			@bits = global <8 x i1> <i1 0, i1 0, i1 0, i1 0, i1 0, i1 1, i1 0, i1 0>
			@table = constant i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr (i32, ptr @g, i64 1) to i64), i64 ptrtoint (ptr @table to i64)) to i32)
			define i32 @f(i32 %x) { `+body+"\n ret i32 %r }", Options{})
		if got, failure := run(m, "f", 5); failure != nil || got[0].Text(16) != want {
			t.Errorf("%s gives %x, %v, want %s", body, got, failure, want)
		}
	}
}

func TestOnlyPointerOperatorsOfCNeedOneObject(t *testing.T) {
	m := compile(t, bitcodetest.Latest, `
		long difference(int *p, int *q) { return p - q; }
		int order(int *p, int *q) { return p < q; }
		long addresses(int *p, int *q) { return (long)p - (long)q + ((long)p < (long)q) + (p == q); }`, "")
	for name, want := range map[string]bool{"difference": true, "order": true, "addresses": false} {
		f := function(m, name)
		instrs := slices.Concat(find(f, ir.Sub), find(f, ir.ULess), find(f, ir.SLess), find(f, ir.Eq))
		if slices.ContainsFunc(instrs, func(in *ir.Instr) bool { return in.Flags&ir.SameObject != 0 }) != want {
			t.Errorf("SameObject should be %v in\n%s", want, f)
		}
	}
}

func TestSelectorIsComputedOnlyIfRead(t *testing.T) {
	m := compile(t, bitcodetest.Latest, `
		void g(); struct Guard { ~Guard(); };
		extern "C" void cleans() { Guard guard; g(); }
		extern "C" void catches() { try { g(); } catch (int) {} }`, "-xc++")
	for name, want := range map[string]bool{"cleans": false, "catches": true} {
		f := function(m, name)
		if text := f.String(); strings.Contains(text, "__cupel_select") != want || strings.Contains(text, "__cupel_type_id") != want ||
			len(find(f, ir.Unwind)) != 2 { // one lets a longjmp past
			t.Errorf("the selector should be computed: %v\n%s", want, f)
		}
	}
}

func TestIntrinsicsThatCallLibraries(t *testing.T) {
	for call, want := range map[string]string{
		"half @llvm.sin(half 1.0)":                     "sinf",
		"<2 x double> @llvm.exp2(<2 x double> poison)": "exp2",
		"fp128 @llvm.pow(fp128 poison, fp128 poison)":  "powl",
		"{float, i32} @llvm.frexp(float 1.0)":          "frexpf",
		"{double, double} @llvm.sincos(double 1.0)":    "sin cos",
		"double @llvm.powi(double 2.0, i32 3)":         "__powidf2",
		"void @llvm.set.rounding(i32 2)":               "__cupel_set_rounding",
	} {
		f := function(assemble(t, "define void @f() { call "+call+" ret void }", Options{}), "f")
		var callees []string
		for _, in := range find(f, ir.Call) {
			callees = append(callees, f.Consts[^in.Args[0]].Symbol.Name)
		}
		if got := strings.Join(slices.Compact(callees), " "); got != want {
			t.Errorf("%s calls %q, want %q", call, got, want)
		}
	}
}

func TestAssertionHandlerFailsUnlessDefined(t *testing.T) {
	const source = `void __assert_fail(const char *e, const char *f, unsigned l, const char *n) BODY
		void f(void) { __assert_fail("x > 0", "", 1, ""); }`
	if _, failure := run(compile(t, bitcodetest.Latest, source, "-DBODY=;"), "f"); failure == nil || failure.kind != check.Assertion {
		t.Errorf("a declared handler gives %v", failure)
	}
	if _, failure := run(compile(t, bitcodetest.Latest, source, "-DBODY={}"), "f"); failure != nil {
		t.Errorf("a defined handler gives %v", failure)
	}
}

func TestSymbolsAndVariables(t *testing.T) {
	m := assemble(t, `
		@strong = thread_local global { i16, i16, i32, ptr, [9 x i8] } { i16 258, i16 undef, i32 undef, ptr getelementptr (i8, ptr @text, i64 1), [9 x i8] zeroinitializer }
		@text = private unnamed_addr constant [2 x i8] c"a\00", align 4
		@tentative = common global i8 0
		@absent = extern_weak global i8
		@hook = constant ptr @other, section ".init_array"
		@part = alias i8, getelementptr (i8, ptr @text, i64 1)
		@other = alias void (), ptr @late
		@llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 9, ptr @late, ptr null }, { i32, ptr, ptr } { i32 1, ptr @early, ptr null }]
		@llvm.global_dtors = appending global [2 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @early, ptr null }, { i32, ptr, ptr } { i32 9, ptr @late, ptr null }]
		define linkonce_odr void @late() noinline optnone { ret void }
		declare void @early()`, Options{})
	for name, want := range map[string]ir.Linkage{
		"strong": ir.Strong, "text": ir.Local, "tentative": ir.Weak, "absent": ir.UndefinedWeak, "late": ir.Weak, "early": ir.Undefined,
	} {
		if got := symbol(m, name).Linkage; got != want {
			t.Errorf("%s has linkage %d, want %d", name, got, want)
		}
	}
	early, late, other := symbol(m, "early"), symbol(m, "late"), symbol(m, "other")
	if !slices.Equal(m.Constructors, []*ir.Symbol{early, late, other}) || !slices.Equal(m.Destructors, []*ir.Symbol{late, early}) {
		t.Errorf("the constructors are %v and the destructors %v", m.Constructors, m.Destructors)
	}
	if _, err := symbol(m, "part").Global(); err == nil {
		t.Error("an alias with an offset was loaded")
	}
	if other.Alias != late || !other.IsFunction || !function(m, "late").Strict {
		t.Errorf("the alias is %+v", other)
	}
	for name, want := range map[string]ir.Global{
		"text": {Size: 2, Align: 4, ReadOnly: true, Mergeable: true, Bytes: []byte("a\x00")},
		"strong": {
			Size: 32, Align: 8, ThreadLocal: true, Bytes: []byte{2, 1}, Undefined: []ir.Span{{Offset: 2, Size: 6}},
			Relocations: []ir.Relocation{{Span: ir.Span{Offset: 8, Size: 8}, Symbol: symbol(m, "text"), Addend: 1}},
		},
	} {
		got := *must(symbol(m, name).Global())
		if got.Variable = nil; !reflect.DeepEqual(got, want) {
			t.Errorf("%s is %+v, want %+v", name, got, want)
		}
	}
}

func TestLoadsMayRace(t *testing.T) {
	m := must(Read("sample", bitcodetest.Clang(t, bitcodetest.Latest, nil, samples+"sample.cpp"+unoptimised), Options{}))
	var group sync.WaitGroup
	for _, s := range m.Symbols {
		group.Go(func() {
			if _, err := loadAll(&ir.Module{Symbols: []*ir.Symbol{s, s, m.Symbols[0]}}); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
}

func readDamaged(data []byte) error {
	m, err := Read("damaged.bc", data, Options{})
	if err == nil {
		_, err = loadAll(m)
	}
	return err
}

func TestDamageIsAnErrorOrHarmless(t *testing.T) {
	whole := bitcodetest.Clang(t, bitcodetest.Latest, nil, samples+"sample.c -O1 -g")
	for i := 0; i < len(whole); i += 7 {
		data := bytes.Clone(whole)
		data[i] ^= 1 << (i % 8)
		if err := readDamaged(data); err != nil && !strings.HasPrefix(err.Error(), "damaged.bc: ") {
			t.Errorf("byte %d: the error does not name the file: %v", i, err)
		}
	}
}
