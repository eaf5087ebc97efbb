package whyr

import (
	"slices"
	"strconv"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// valueIDs maps the names of a function's values to their numbers. Those without a name are
// counted, with the blocks that have none, as LLVM's text counts them.
func (a *Annotator) valueIDs() map[string]bitcode.ValueID {
	if a.ids != nil {
		return a.ids
	}
	a.ids = map[string]bitcode.ValueID{}
	names, labels, next := must(a.Body.Names()), must(a.Body.BlockNames()), 0
	count := func(id bitcode.ValueID) {
		if names[id] == "" {
			a.ids[strconv.Itoa(next)] = id
			next++
		}
	}
	for i := range a.Params {
		count(a.Body.FirstParam + bitcode.ValueID(i))
	}
	for b, block := range a.Body.Blocks {
		if labels[uint32(b)] == "" {
			next++
		}
		for _, in := range block {
			if in.Result != bitcode.NoValue {
				count(in.Result)
			}
		}
	}
	for id, name := range names {
		a.ids[name] = id
	}
	return a.ids
}

func (a *Annotator) variable(name string, mustBeParameter bool) value {
	id, found := a.valueIDs()[name]
	if i := int(id - a.Body.FirstParam); found && i < len(a.Params) {
		return machineValue(a.typeOf(id, a.Signature.Fields[i], 0), a.Params[i]...)
	}
	switch {
	case !found:
		refuse("the function has no value named %q", name)
	case mustBeParameter || a.inContract:
		refuse("%q is not a parameter", name)
	}
	return a.named(id)
}

func (a *Annotator) named(id bitcode.ValueID) value {
	scalars := a.Value(id)
	return machineValue(a.typeOf(id, a.Body.TypeOf(id), 0), scalars...)
}

func (a *Annotator) global(name string) bitcode.ValueID {
	i := slices.IndexFunc(a.Module.Globals, func(g bitcode.Global) bool { return g.Name == name })
	if i < 0 {
		refuse("the module has no global named %q", name)
	}
	return bitcode.ValueID(i)
}

func (a *Annotator) label(function, name string) value {
	id := a.global(function)
	if g := &a.Module.Globals[id]; g.Kind == bitcode.Function && g.Defined {
		for block, label := range must(must(a.Module.Body(g)).BlockNames()) {
			if label == name {
				return machineValue(a.pointerTo(nil), a.Uint(a.Target.Pointer(), a.LabelAddress(id, uint64(block))))
			}
		}
	}
	refuse("%q has no block named %q", function, name)
	return value{}
}

func (a *Annotator) returned() value {
	t := a.Signature.Elem
	switch {
	case t.Kind == bitcode.VoidType:
		refuse("the function has no result")
	case a.result == nil:
		refuse("`result` has a meaning only in a function's contract")
	case t.Kind == bitcode.PointerType:
		var found agreement
		for _, in := range a.Body.Instrs {
			if in.Op == bitcode.Ret && len(in.Args) == 1 {
				found.add(a.typeOf(in.Args[0], t, 0).Elem)
			}
		}
		t = a.pointerTo(found.result())
	}
	return machineValue(t, *a.result...)
}

// agreement is the type that several witnesses give, if they give one and the same.
type agreement struct {
	t        *bitcode.Type
	disputed bool
}

func (g *agreement) add(t *bitcode.Type) {
	if g.t == nil {
		g.t = t
	}
	g.disputed = g.disputed || t != nil && spell(t) != spell(g.t)
}

func (g *agreement) result() *bitcode.Type {
	if g.disputed {
		return nil
	}
	return g.t
}

// typeOf adds to a pointer's type what it points to, as its definition or else its uses tell.
func (a *Annotator) typeOf(id bitcode.ValueID, t *bitcode.Type, depth int) *bitcode.Type {
	const deepest = 3
	if t == nil || t.Kind != bitcode.PointerType || depth > deepest {
		return t
	}
	if g := a.Body.Global(id); g != nil && g.Kind == bitcode.Variable {
		return a.pointerTo(a.Body.ValueType(g))
	}
	definition := a.Body.Definition(id)
	if a.Body.IsConstant(id) {
		definition = must(a.Body.Constant(id)).Expr
	}
	switch {
	case definition != nil && definition.Op == bitcode.Alloca:
		return a.pointerTo(definition.Elem)
	case definition != nil && definition.Op == bitcode.GetElementPtr:
		return a.pointerTo(a.indexedType(definition))
	}
	// An element's address tells more than an access, which may be of its first member.
	var indexed, accessed agreement
	for _, in := range a.Body.Instrs {
		switch {
		case len(in.Args) == 0 || in.Args[0] != id:
		case in.Op == bitcode.GetElementPtr:
			indexed.add(in.Elem)
		case in.Op == bitcode.Load && accessed.t == nil:
			accessed.add(a.typeOf(in.Result, in.Type, depth+1))
		case in.Op == bitcode.Load:
			accessed.add(in.Type)
		case in.Op == bitcode.Store:
			accessed.add(a.Body.TypeOf(in.Args[1]))
		}
	}
	if indexed.t != nil && indexed.t.Bits == 0 {
		return a.pointerTo(indexed.result())
	}
	accessed.add(indexed.t)
	accessed.disputed = accessed.disputed || indexed.disputed
	return a.pointerTo(accessed.result())
}

func (a *Annotator) indexedType(gep *bitcode.Instr) *bitcode.Type {
	t := gep.Elem
	for _, index := range gep.Args[min(2, len(gep.Args)):] {
		var field uint64
		if t.Kind == bitcode.StructType {
			field = must(a.Body.Constant(index)).Bits
		}
		t, _ = t.Member(field)
	}
	return t
}

// access is what a function needs of the memory that a parameter points to.
type access struct {
	size, align uint64
}

// certainAccesses finds what the function's attributes say of each pointer parameter, and what it
// reads or writes through one before its first branch or call.
func (a *Annotator) certainAccesses() []access {
	accesses := make([]access, len(a.Params))
	for i := range accesses {
		if p := a.Body.Attributes(a.Function).Param(i); p.Dereferenceable > 0 {
			accesses[i] = access{p.Dereferenceable, max(p.Align, 1)}
		}
	}
	for _, in := range a.Body.Instrs {
		t := in.Type
		switch {
		case in.Op == bitcode.Call || in.Op.IsTerminator():
			return accesses
		case in.Op == bitcode.Store:
			t = a.Body.TypeOf(in.Args[1])
		case in.Op != bitcode.Load:
			continue
		}
		if i := uint64(in.Args[0] - a.Body.FirstParam); i < uint64(len(accesses)) {
			size := t.Size
			if t.Bits != 0 {
				size = ir.Int(t.Bits).Bytes()
			}
			accesses[i] = access{max(accesses[i].size, size), max(accesses[i].align, in.Align, 1)}
		}
	}
	return accesses
}
