package why3

import (
	"slices"

	"cupel/internal/ir"
	"cupel/internal/proof/contract"
)

// effects is what some code may do to memory that existed before it.
type effects struct {
	written []ir.Value   // pointers from outside the code, into whose blocks it writes
	revived []ir.Value   // stack blocks from outside, whose lifetimes it starts or ends
	globals []*ir.Symbol // that its callees write

	anywhere, allocates, frees bool
}

// scanner reads some blocks of a function, or all of them.
type scanner struct {
	*writer
	f           *ir.Func
	instrs      []*ir.Instr
	definitions map[ir.Value]*ir.Instr
}

func (w *writer) scanner(f *ir.Func, blocks map[*ir.Block]bool) *scanner {
	s := &scanner{writer: w, f: f, definitions: map[ir.Value]*ir.Instr{}}
	for _, b := range f.Blocks {
		for i := 0; i < len(b.Instrs) && (blocks == nil || blocks[b]); i++ {
			s.instrs = append(s.instrs, &b.Instrs[i])
			for r := range b.Instrs[i].Results() {
				s.definitions[r] = &b.Instrs[i]
			}
		}
	}
	return s
}

func (s *scanner) defines(v ir.Value) bool { return s.definitions[v] != nil }

// roots finds the stack blocks and the values from outside whose blocks a pointer may be into.
func (s *scanner) roots(pointer ir.Value) (roots []ir.Value, known bool) {
	seen := map[ir.Value]bool{}
	for pending := []ir.Value{pointer}; len(pending) > 0; pending = pending[1:] {
		v := pending[0]
		switch in := s.definitions[v]; {
		case seen[v]:
		case in == nil || in.Op == ir.Alloca:
			roots = append(roots, v)
		case in.Op == ir.PtrAdd:
			pending = append(pending, in.Args[0])
		case in.Op == ir.Select:
			pending = append(pending, in.Args[1:]...)
		case in.Op == ir.Phi:
			pending = append(pending, in.Args...)
		default:
			return nil, false
		}
		seen[v] = true
	}
	return roots, true
}

func (s *scanner) note(e *effects, list *[]ir.Value, pointer ir.Value) {
	roots, known := s.roots(pointer)
	e.anywhere = e.anywhere || !known
	for _, root := range roots {
		if !s.defines(root) && !slices.Contains(*list, root) {
			*list = append(*list, root)
		}
	}
}

func (s *scanner) effects() *effects {
	e := new(effects)
	for _, in := range s.instrs {
		switch in.Op {
		case ir.Store, ir.Copy, ir.Fill:
			s.note(e, &e.written, in.Args[0])
		case ir.LifetimeStart, ir.LifetimeEnd:
			s.note(e, &e.written, in.Args[0])
			s.note(e, &e.revived, in.Args[0])
		case ir.Alloca:
			e.allocates = true
		case ir.Call, ir.Invoke:
			s.addCall(e, in)
		}
	}
	return e
}

func (s *scanner) addCall(e *effects, in *ir.Instr) {
	callee := s.effectsOfCall(contract.Callee(s.f, in), in)
	e.anywhere, e.allocates, e.frees = e.anywhere || callee.anywhere, e.allocates || callee.allocates, e.frees || callee.frees
	e.globals = append(e.globals, callee.globals...)
	for _, param := range callee.written {
		if int(param)+1 < len(in.Args) {
			s.note(e, &e.written, in.Args[param+1])
		}
	}
}

var everything = effects{anywhere: true, allocates: true, frees: true}

// effectsOfCall gives effects whose written pointers are the callee's parameters.
func (w *writer) effectsOfCall(callee *ir.Symbol, in *ir.Instr) effects {
	if callee == nil {
		return everything
	}
	if clause := w.Contracts.Clause(callee); clause != nil && clause.Kind == contract.Assigns {
		return w.effectsOf(clause.Func)
	} else if clause != nil {
		return effects{allocates: clause.Kind == contract.Ensures && w.describesMemory(clause)}
	}
	switch callee = must(w.Program.Resolve(callee)); {
	case w.Contracts.Of(callee) != nil:
		spec := w.Contracts.Of(callee).Spec
		e := w.effectsOf(spec)
		for _, o := range spec.Owned {
			if o.IsResult {
				e.written = append(slices.Clip(e.written), ir.Value(o.Param))
			}
		}
		e.globals = slices.Concat(e.globals, w.libraryState(callee))
		return e
	case callee.Func != nil:
		return w.effectsOf(must(w.Contracts.Body(callee)))
	case in.Flags&ir.ResultInMemory != 0:
		return effects{written: []ir.Value{0}}
	}
	switch callee.Name {
	case contract.Target, contract.TargetFrom, contract.TargetObject, "__cupel_havoc", "__cupel_invalidate":
		return effects{written: []ir.Value{0}}
	case contract.TargetAnything:
		return effects{anywhere: true}
	case contract.TargetFreed, "__cupel_release":
		return effects{frees: true}
	case "__cupel_allocate":
		return effects{allocates: true}
	default:
		return effects{} // it has none, or else it is unmodelled
	}
}

func (w *writer) effectsOf(f *ir.Func) effects {
	if w.effectsKnown[f] == nil {
		w.effectsKnown[f] = &everything // for recursion
		e := w.scanner(f, nil).effects()
		e.written = slices.DeleteFunc(e.written, func(v ir.Value) bool {
			if v.IsConst() && f.Consts[^v].Symbol != nil {
				e.globals = append(e.globals, f.Consts[^v].Symbol)
			}
			return v.IsConst()
		})
		e.globals = distinct(e.globals)
		w.effectsKnown[f] = e
	}
	return *w.effectsKnown[f]
}

func distinct[T comparable](list []T) (kept []T) {
	seen := map[T]bool{}
	for _, item := range list {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// reach lists the symbols that a function, its clauses and its callees name.
func (w *writer) reach(start *ir.Symbol) []*ir.Symbol {
	if known, found := w.reachKnown[start]; found {
		return known
	}
	var reached []*ir.Symbol
	seen := map[*ir.Symbol]bool{}
	visit := func(f *ir.Func) {
		for _, c := range f.Consts {
			s := c.Symbol
			if s != nil && w.Contracts.Clause(s) == nil {
				s = must(w.Program.Resolve(s))
			}
			if s != nil && !seen[s] {
				seen[s], reached = true, append(reached, s)
			}
		}
	}
	for i, s := 0, start; ; i, s = i+1, reached[i] {
		if c := w.Contracts.Of(s); c != nil {
			visit(c.Spec)
		}
		if s.Func != nil {
			visit(must(w.Contracts.Body(s)))
		}
		if i == len(reached) {
			break
		}
	}
	w.reachKnown[start] = reached
	return reached
}

// describesMemory reports whether a postcondition may speak of blocks that its function made.
func (w *writer) describesMemory(clause *contract.Clause) bool {
	return slices.ContainsFunc(w.reach(clause.Symbol), func(s *ir.Symbol) bool {
		return slices.Contains([]string{contract.Valid, contract.Fresh, "__cupel_can_read", "__cupel_can_write", "__cupel_object_is_live", allocatedBefore}, s.Name)
	})
}

// libraryState lists the variables of the libraries that a function reaches, such as errno, which no frame names.
func (w *writer) libraryState(function *ir.Symbol) []*ir.Symbol {
	return slices.DeleteFunc(slices.Clone(w.reach(function)), func(s *ir.Symbol) bool {
		return s.Global == nil || !s.Module.Library || must(s.Global()).ReadOnly
	})
}
