package llvm

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cupel/internal/crash"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Options says where a module came from.
type Options struct {
	Unoptimised bool // no LLVM pass has run on it, so all its functions are Strict
	Library     bool // it is not the user's own code
	FixedPoint  bool // its floats are read as fixed-point numbers
	KeepLines   bool // a line that only assigns or jumps leaves a Name without a variable, for coverage

	Remarks func(ir.Location) Remarks // may be nil
}

type module struct {
	*ir.Module
	options Options
	file    *bitcode.Module
	symbols []ir.Symbol // by ValueID

	annotations map[bitcode.AttachmentKind]string // the kinds that WhyR defines

	mutex  sync.Mutex
	byName map[string]*ir.Symbol // made when lowering first needs a function that it names itself
}

// isForeign reports whether the user brought the bitcode. Nothing then says that it is well typed, or
// that a call makes the same promises as its callee.
func (m *module) isForeign() bool { return !m.options.Unoptimised && !m.Library }

// Read opens a bitcode file. Definitions are read from data when they are asked for, so it must
// not change.
func Read(name string, data []byte, options Options) (*ir.Module, error) {
	file, err := bitcode.Open(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	target := ir.Target{Triple: file.Triple, PointerBits: file.Layout.PointerBits, BigEndian: file.Layout.BigEndian}
	m := &module{
		Module:  &ir.Module{Name: name, Library: options.Library, Target: target},
		options: options, file: file, symbols: make([]ir.Symbol, len(file.Globals)),
	}
	m.Shapes = m
	return guard(m, name, m.declare)
}

// malformed is the panic that carries an error in the input to guard.
type malformed struct{ error }

func reject(format string, args ...any) { panic(malformed{fmt.Errorf(format, args...)}) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(malformed{err})
	}
	return v
}

// guard turns load's panics into errors. Lowering trusts the types in its input, so bitcode
// that is ill typed may show only as an index out of range.
func guard[T any](m *module, what string, load func() T) (_ T, err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case malformed:
			err = fmt.Errorf("%s: %w", what, r.error)
		case runtime.Error:
			if err = fmt.Errorf("%s: the bitcode seems to be ill typed: %w", what, r); m.options.Unoptimised || m.Library {
				err = crash.Of(fmt.Errorf("%s: %w", what, r)) // a compiler has just made it
			}
		default:
			err = crash.Of(r)
		}
	}()
	return load(), nil
}

// lazily returns a symbol's loader.
func lazily[T any](m *module, id bitcode.ValueID, load func(*module, bitcode.ValueID) T) func() (T, error) {
	var state struct {
		once  sync.Once
		value T
		err   error
	}
	return func() (T, error) {
		state.once.Do(func() {
			state.value, state.err = guard(m, m.Name+": "+strconv.Quote(m.symbols[id].Name), func() T { return load(m, id) })
		})
		return state.value, state.err
	}
}

func (m *module) scope() *bitcode.Scope { return must(m.file.Scope()) }

func (m *module) declare() *ir.Module {
	m.Symbols = make([]*ir.Symbol, 0, len(m.symbols))
	for i := range m.file.Globals {
		g := &m.file.Globals[i]
		m.symbols[i] = ir.Symbol{Name: m.symbolName(i), Module: m.Module, Linkage: linkage(g)}
		if !strings.HasPrefix(g.Name, "llvm.") {
			m.Symbols = append(m.Symbols, &m.symbols[i])
			m.define(bitcode.ValueID(i))
		}
	}
	var lateConstructors, earlyDestructors []*ir.Symbol // put in the linker's sections by hand
	for i := range m.file.Globals {
		switch g := &m.file.Globals[i]; {
		case g.Kind == bitcode.Alias:
			m.symbols[i].IsFunction = m.aliasesFunction(&m.symbols[i])
		case g.Name == "llvm.global_ctors" && g.Defined:
			m.Constructors = append(m.Constructors, m.byPriority(g)...)
		case g.Name == "llvm.global_dtors" && g.Defined:
			m.Destructors = append(m.Destructors, m.byPriority(g)...)
		case m.Library || g.Kind != bitcode.Variable || !g.Defined:
		case strings.HasPrefix(g.Section, ".init_array") || strings.Contains(g.Section, "__mod_init_func"):
			lateConstructors = append(lateConstructors, m.pointees(i)...)
		case strings.HasPrefix(g.Section, ".fini_array") || strings.Contains(g.Section, "__mod_term_func"):
			earlyDestructors = append(earlyDestructors, m.pointees(i)...)
		}
	}
	m.Constructors, m.Destructors = append(m.Constructors, lateConstructors...), append(m.Destructors, earlyDestructors...)
	slices.Reverse(m.Destructors)
	m.declareAnnotations()
	return m.Module
}

func (m *module) symbolName(i int) string {
	name := m.file.Globals[i].Name
	if name == "" {
		return "unnamed." + strconv.Itoa(i)
	}
	// This mark says that the name is already as the object file has it.
	if exact, marked := strings.CutPrefix(name, "\x01"); marked {
		return sourceSpelling(exact, m.file.Layout.MachO)
	}
	return name
}

// sourceSpelling undoes the underscore that Mach-O puts before a symbol's name.
func sourceSpelling(name string, machO bool) string {
	if machO {
		return strings.TrimPrefix(name, "_")
	}
	return name
}

func linkage(g *bitcode.Global) ir.Linkage {
	switch {
	case !g.Defined && g.Linkage == bitcode.ExternalWeak:
		return ir.UndefinedWeak
	case !g.Defined:
		return ir.Undefined
	case g.Linkage == bitcode.Internal || g.Linkage == bitcode.Private:
		return ir.Local
	case g.Linkage == bitcode.External:
		return ir.Strong
	default:
		return ir.Weak
	}
}

func (m *module) define(id bitcode.ValueID) {
	switch g, s := &m.file.Globals[id], &m.symbols[id]; g.Kind {
	case bitcode.Variable:
		if g.Defined {
			s.Global = lazily(m, id, lowerGlobal)
		} else {
			s.Declared = lazily(m, id, lowerGlobal)
		}
	case bitcode.Alias:
		m.defineAlias(id)
	default:
		s.IsFunction = true
		// C++ marks a pointer to a virtual method with the low bit. On Arm, that bit means Thumb code.
		if triple := m.Target.Triple; g.Align > 1 && !strings.HasPrefix(triple, "thumb") && !strings.HasPrefix(triple, "arm") {
			s.CodeAlign = 2
		}
		s.Signature = func() *ir.Signature { return m.signature(id) }
		if g.Defined {
			s.Func = lazily(m, id, lowerFunction)
		}
	}
}

func (m *module) defineAlias(id bitcode.ValueID) {
	s, target := &m.symbols[id], m.file.Globals[id].Value
	if int(target) < len(m.symbols) {
		s.Alias = &m.symbols[target]
	} else if a, ok := m.fold(m.scope(), target, new(parts)); ok && a.symbol != nil && a.minus == nil && a.offset == 0 {
		s.Alias = a.symbol
	} else {
		s.Global = func() (*ir.Global, error) {
			return nil, fmt.Errorf("%s: %q is an alias for part of a variable, which is not supported", m.Name, s.Name)
		}
	}
}

func (m *module) aliasesFunction(s *ir.Symbol) bool {
	for range m.symbols {
		if s.Alias == nil {
			break
		}
		s = s.Alias
	}
	return s.IsFunction
}

// byPriority lists the functions in llvm.global_ctors or llvm.global_dtors.
func (m *module) byPriority(g *bitcode.Global) []*ir.Symbol {
	type entry struct {
		priority uint64
		function *ir.Symbol
	}
	var entries []entry
	scope := m.scope()
	for _, element := range must(scope.Constant(g.Value)).Elements {
		if fields := must(scope.Constant(element)).Elements; len(fields) >= 2 {
			if a, _ := m.fold(scope, fields[1], new(parts)); a.symbol != nil {
				entries = append(entries, entry{must(scope.Constant(fields[0])).Bits, a.symbol})
			}
		}
	}
	slices.SortStableFunc(entries, func(a, b entry) int { return cmp.Compare(a.priority, b.priority) })
	var functions []*ir.Symbol
	for _, e := range entries {
		functions = append(functions, e.function)
	}
	return functions
}

// pointees lists the symbols that a variable points to.
func (m *module) pointees(variable int) (symbols []*ir.Symbol) {
	for _, r := range lowerGlobal(m, bitcode.ValueID(variable)).Relocations {
		symbols = append(symbols, r.Symbol)
	}
	return symbols
}

// external returns the function of a name, which the module need not mention. A new symbol is
// not added to Symbols, as others may be reading that.
func (m *module) external(name string) *ir.Symbol {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.byName == nil {
		m.byName = map[string]*ir.Symbol{}
		for _, s := range m.Symbols {
			if s.Linkage != ir.Local {
				m.byName[s.Name] = s
			}
		}
	}
	if m.byName[name] == nil {
		m.byName[name] = &ir.Symbol{Name: name, Module: m.Module, IsFunction: true}
	}
	return m.byName[name]
}
