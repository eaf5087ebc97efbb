package replay

import (
	_ "embed"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/compat"
	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/link"
)

//go:embed native.h
var nativeHeader string

// cWriter makes the C file that stands in for the engine.
type cWriter struct {
	C
	inputs, functions strings.Builder
	sources           map[string]bool  // the functions that gave an input
	calls             map[string]int   // of each allocator
	failing           map[string][]int // those calls of each allocator that fail
	unreplayed        []string
	wrapped           []string
}

func (w *cWriter) addInput(in engine.Input) error {
	origin := originOf(in)
	switch {
	case in.Source == "__cupel_allocation_fails":
		if w.calls[origin]++; in.Bits.Sign() != 0 {
			w.failing[origin] = append(w.failing[origin], w.calls[origin])
		}
		return nil
	case in.Source == engine.Uninitialised, origin != in.Source && !strings.HasPrefix(origin, "__cupel_") && origin != "__VERIFIER_nondet_memory":
		w.unreplayed = append(w.unreplayed, origin)
		return nil
	case uint64(len(in.Bytes)) < in.Size:
		return errTooLong
	}
	bytes := in.Bytes
	if in.Scalar.Kind != ir.Void {
		bytes = in.Bits.FillBytes(make([]byte, in.Scalar.Bytes()))
		if !w.Program.Target.BigEndian {
			slices.Reverse(bytes)
		}
	}
	w.sources[in.Source] = true
	fmt.Fprintf(&w.inputs, "  {%q, %d, \"%s\"}, // %s\n", in.Source, len(bytes), byteString(bytes, `\x%02x`), valueOf(in))
	return nil
}

// cType returns a type that is passed as a scalar is.
func cType(t ir.Type, signed bool) string {
	name, ok := map[ir.Type]string{
		ir.Bool: "_Bool", ir.F16: "_Float16", ir.F32: "float", ir.F64: "double", ir.F80: "long double", ir.F128: "__float128",
	}[t]
	switch {
	case ok:
		return name
	case t.Kind == ir.Pointer:
		return "void *"
	}
	sign := map[bool]string{false: "unsigned ", true: "signed "}[signed]
	for i, name := range []string{"char", "short", "int", "long long"} {
		if t.Bits <= 8<<i {
			return sign + name
		}
	}
	return sign + "__int128"
}

func isSigned(t *ir.SourceType) bool {
	return t != nil && (t.Kind == ir.SignedType || t.Kind == ir.SignedCharType)
}

// call is a place where a function is called. It shows the function's type even if nothing declares it.
type call struct {
	*ir.Func
	*ir.Instr
	callee *ir.Symbol
}

func callsOfBodiless(program *link.Program, modules []*ir.Module) map[string]call {
	calls := map[string]call{}
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.Func == nil {
				continue
			}
			f, err := s.Func()
			for i := 0; err == nil && i < len(f.Blocks); i++ {
				for k := range f.Blocks[i].Instrs {
					if in := &f.Blocks[i].Instrs[k]; (in.Op == ir.Call || in.Op == ir.Invoke) && in.Args[0].IsConst() {
						if callee := f.Consts[^in.Args[0]].Symbol; callee != nil && !callee.IsDefined() {
							calls[callee.Name] = call{f, in, callee}
						}
					}
				}
			}
		}
	}
	maps.DeleteFunc(calls, func(name string, c call) bool {
		resolved, err := program.Resolve(c.callee)
		return err != nil || resolved.IsDefined() || !regexp.MustCompile(`^\w+$`).MatchString(name)
	})
	return calls
}

func (w *cWriter) addBodiless() {
	calls := callsOfBodiless(w.Program, w.Modules)
	for _, name := range slices.Sorted(maps.Keys(calls)) {
		c := calls[name]
		condition := "int"
		if len(c.Args) > 1 {
			condition = cType(c.TypeOf(c.Args[1]), false)
		}
		switch {
		case strings.Contains(nativeHeader, " "+name+"(") && strings.HasPrefix(name, "__"):
		case regexp.MustCompile(`^__(cupel|CPROVER|ESBMC|VERIFIER)_assume$`).MatchString(name):
			fmt.Fprintf(&w.functions, "void %s(%s condition) { assume(!!condition); }\n", name, condition)
		case regexp.MustCompile(`^(__(cupel|CPROVER|ESBMC|VERIFIER)_)?assert$`).MatchString(name):
			parameter, message := "", `""`
			if len(c.Args) > 2 && c.Flags&ir.Variadic == 0 || len(c.Args) > 3 {
				parameter, message = ", const char *message", "message"
			}
			fmt.Fprintf(&w.functions, "void %s(%s condition%s) { require(!!condition, %s); }\n", name, condition, parameter, message)
		case w.sources[name] || regexp.MustCompile(`^(__cupel_any|(__VERIFIER_)?nondet)_`).MatchString(name):
			w.addSource(name, c)
		case !compat.IsLibrarys(c.callee) || regexp.MustCompile(`^__(cupel|CPROVER|ESBMC|VERIFIER)_`).MatchString(name):
			fmt.Fprintf(&w.functions, "WEAK void %s(void) { stop(3, \"there is no native \", %[1]q); }\n", name)
		}
	}
}

// addSource defines a function that returns the next input. Several results are the parts of a small struct.
func (w *cWriter) addSource(name string, c call) {
	var fields, takes string
	signed := c.callee.Signature != nil && c.callee.Signature() != nil && isSigned(c.callee.Signature().Result)
	for i, result := range c.Extra.Results {
		fields += fmt.Sprintf(" %s part%d;", cType(c.Regs[result], signed), i)
		takes += fmt.Sprintf(" take(%q, &value.part%d, %d);", name, i, c.Regs[result].Bytes())
	}
	result := "struct " + name
	switch {
	case c.Flags&ir.ResultInMemory != 0:
		fields, takes = fmt.Sprintf(" char bytes[%d];", c.Imm), fmt.Sprintf(" take(%q, &value, sizeof value);", name)
		fallthrough
	case len(c.Extra.Results) != 1:
		fmt.Fprintf(&w.functions, "%s {%s };\n", result, fields)
	default:
		result, takes = cType(c.Regs[c.Extra.Results[0]], signed), strings.Replace(takes, ".part0", "", 1)
	}
	fmt.Fprintf(&w.functions, "%s %s(void) { %[1]s value = {0};%[3]s return value; }\n", result, name, takes)
}

// addFailures wraps each allocator that fails. None takes more than three words.
func (w *cWriter) addFailures() {
	for _, name := range slices.Sorted(maps.Keys(w.failing)) {
		if !regexp.MustCompile(`^\w+$`).MatchString(name) {
			w.unreplayed = append(w.unreplayed, name)
			continue
		}
		var tests []string
		for _, number := range w.failing[name] {
			tests = append(tests, fmt.Sprint("calls == ", number))
		}
		refusal := map[bool]string{false: "0", true: "ENOMEM"}[name == "posix_memalign"]
		fmt.Fprintf(&w.functions, `
size_t __real_%s(size_t, size_t, size_t);
size_t __wrap_%[1]s(size_t a, size_t b, size_t c) {
  static int calls;
  calls++;
  if (%s)
    return errno = ENOMEM, %s;
  return __real_%[1]s(a, b, c);
}
`, name, strings.Join(tests, " || "), refusal)
		w.wrapped = append(w.wrapped, name)
	}
}

// addStart takes the place of main, unless that is the entry and has no parameters.
func (w *cWriter) addStart(entry *ir.Func) {
	var body string
	switch name := w.Entry.Name; {
	case name == "main":
		return
	case strings.HasPrefix(name, "__cupel_start_"):
		body = "  int __real_main(int, char **);\n  static char *argv[4];\n  int argc;\n  take(\"__cupel_any_int\", &argc, sizeof argc);\n"
		if name == "__cupel_start_with_argv" {
			body += "  for (int i = 0; i < argc; i++)\n    argv[i] = __cupel_buffer(inputs[1].size, \"\");\n"
		}
		body += "  return __real_main(argc, argv);\n"
	default:
		var types, names []string
		declared := w.Entry.Signature()
		for i, t := range entry.Regs[:entry.Params] {
			signed := declared != nil && len(declared.Params) == entry.Params && isSigned(declared.Params[i].Type)
			types, names = append(types, cType(t, signed)), append(names, fmt.Sprint("argument", i+1))
			body += fmt.Sprintf("  %s %s = 0;\n  take(\"\", &%[2]s, %d);\n", types[i], names[i], t.Bytes())
		}
		if w.Entry.Linkage == ir.Local {
			name = "(*" + staticEntry + ")"
		}
		body += fmt.Sprintf("  extern void %s(%s);\n  %[1]s(%[3]s);\n  return 0;\n", name, strings.Join(types, ", "), strings.Join(names, ", "))
	}
	fmt.Fprintf(&w.functions, "\nint __wrap_main(void) {\n%s}\n", body)
	w.wrapped = append(w.wrapped, "main")
}
