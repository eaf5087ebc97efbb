package llvm

import (
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// In C, clang marks no lifetime for a compound literal, or for a variable that follows a label or that
// a jump passes. Debug information says which lexical block each of them, and each instruction, is in,
// so the markers are put wherever control goes from one such block to another.

// openScopes lists the lexical blocks that control is in, of those that have unmarked objects.
type openScopes []bitcode.Ref

func (open openScopes) union(other openScopes) openScopes {
	return append(slices.Clip(open), other.without(open)...)
}

func (open openScopes) without(other openScopes) openScopes {
	return slices.DeleteFunc(slices.Clone(open), func(scope bitcode.Ref) bool { return slices.Contains(other, scope) })
}

// scoping follows control through a function's lexical blocks.
type scoping struct {
	*lowering
	unmarked map[bitcode.Ref][]bitcode.ValueID // the stack blocks of each lexical block
	homes    map[bitcode.ValueID]bitcode.Ref   // the scope of each variable and compound literal
	around   map[bitcode.Ref]openScopes
	entries  []openScopes // by LLVM block
	open     openScopes   // where lowering has got to
}

// findUnmarked returns nil if clang has marked every lifetime that ends before the function's does.
func (l *lowering) findUnmarked() *scoping {
	if l.ownLanguage() != languageC {
		return nil
	}
	s := &scoping{
		lowering: l, unmarked: map[bitcode.Ref][]bitcode.ValueID{},
		homes: map[bitcode.ValueID]bitcode.Ref{}, around: map[bitcode.Ref]openScopes{},
	}
	for i := range l.body.Instrs {
		// Nothing says which scopes an exception or a longjmp leaves.
		if in := &l.body.Instrs[i]; in.Op == bitcode.Invoke || isSetjmp(l.calleeName(in)) {
			return nil
		}
	}
	for _, in := range l.body.Blocks[0] {
		// An array of variable length is made where it is declared, and ends with the stack's restoring.
		if in.Op != bitcode.Alloca || in.Location != 0 {
			continue
		}
		if home := s.homeOf(in.Result); home != 0 {
			if s.homes[in.Result] = home; !l.isMarked(in.Result) && l.source.node(home).Kind != bitcode.SubprogramNode {
				s.unmarked[home] = append(s.unmarked[home], in.Result)
			}
		}
	}
	if len(s.unmarked) == 0 {
		return nil
	}
	s.findEntries()
	return s
}

// homeOf returns the scope of a stack block, or 0 if it is one of the compiler's temporaries.
func (s *scoping) homeOf(slot bitcode.ValueID) bitcode.Ref {
	// The variables that a function returns may all be kept in the place of its result, which outlives them.
	if s.nameOf(slot) == "retval" {
		return 0
	}
	if variable := s.variables[slot]; variable != 0 {
		return s.source.lexicalBlock(s.source.node(variable).Ref(entityScope))
	}
	if s.isMarked(slot) || !strings.HasPrefix(s.nameOf(slot), ".compoundliteral") {
		return 0
	}
	// The first to use it may be in a statement expression among its initialisers.
	for _, in := range slices.Backward(s.usersOf(slot)) {
		if in.Location != 0 {
			return s.source.statementBlock(s.body.Locations[in.Location].Scope)
		}
	}
	return 0
}

func (s *scoping) openAround(scope bitcode.Ref) openScopes {
	open, seen := s.around[scope]
	if n := s.source.node(scope); !seen && isLexical(n) {
		if open = s.openAround(n.Ref(entityScope)); s.unmarked[scope] != nil {
			open = append(slices.Clip(open), scope)
		}
		s.around[scope] = open
	}
	return open
}

// openAt returns the scopes that an instruction is in, if it can be trusted to say. Clang gives
// jumps and its own bookkeeping whichever position is at hand, and a cleanup that of the outer block.
func (s *scoping) openAt(in *bitcode.Instr) (open openScopes, known bool) {
	callee, at := s.calleeName(in), s.body.Locations[in.Location]
	if isMarker(callee) || strings.HasPrefix(callee, "llvm.stackrestore") {
		return nil, false
	}
	switch in.Op {
	case bitcode.Load, bitcode.Store:
		slot := s.body.Definition(in.Args[0])
		known = slot == nil || slot.Op != bitcode.Alloca || s.homes[in.Args[0]] != 0
	case bitcode.Call:
		known = true
	case bitcode.Br:
		known = in.Has(bitcode.Loop)
	}
	if known = known && at.Line != 0; known {
		open = s.openAround(at.Scope)
	}
	for _, arg := range valueArgs(in) {
		if home := s.openAround(s.homes[s.uncast(arg)]); len(home) > 0 {
			open, known = open.union(home).union(s.openAround(at.Scope)), true
		}
	}
	return open, known
}

// findEntries says which scopes are open where each block starts. A block that does not say is in
// those that control may both come from and go to.
func (s *scoping) findEntries() {
	blocks := s.body.Blocks
	first, last, silent := make([]openScopes, len(blocks)), make([]openScopes, len(blocks)), make([]bool, len(blocks))
	for b, instrs := range blocks {
		silent[b] = true
		for i := range instrs {
			if open, known := s.openAt(&instrs[i]); known {
				if last[b] = open; silent[b] {
					first[b], silent[b] = open, false
				}
			}
		}
	}
	for grown := true; grown; {
		grown = false
		spread := func(sets []openScopes, from, to int) {
			if wider := sets[to].union(sets[from]); silent[to] && len(wider) > len(sets[to]) {
				sets[to], grown = wider, true
			}
		}
		for b, instrs := range blocks {
			for _, next := range instrs[len(instrs)-1].Blocks {
				spread(last, b, int(next))
				spread(first, int(next), b)
			}
		}
	}
	for b := range blocks {
		if silent[b] {
			first[b] = first[b].without(first[b].without(last[b]))
		}
	}
	s.entries = first
}

func (s *scoping) mark(op ir.Op, scopes openScopes) {
	for _, scope := range scopes {
		for _, slot := range s.unmarked[scope] {
			s.lifetime(op, s.scalar(slot))
		}
	}
}

// enter starts an LLVM block. The function's own entry is in no scope.
func (s *scoping) enter(block uint32) {
	if s.open = nil; block != 0 {
		s.open = s.entries[block]
	}
}

// reach ends and starts the lifetimes that change just before an instruction.
func (s *scoping) reach(in *bitcode.Instr) {
	if open, known := s.openAt(in); known {
		s.mark(ir.LifetimeEnd, s.open.without(open))
		s.locate(in)
		s.mark(ir.LifetimeStart, open.without(s.open))
		s.open = open
	}
}

// cross does the same on the way to an LLVM block, in a block of the edge's own.
func (s *scoping) cross(target uint32) {
	left, entered := s.open.without(s.entries[target]), s.entries[target].without(s.open)
	if len(left)+len(entered) > 0 {
		between := s.NewBlock()
		s.Link(between)
		s.Block = between
		s.mark(ir.LifetimeEnd, left)
		s.mark(ir.LifetimeStart, entered)
		s.Effect(ir.Jump)
	}
}

func isLexical(n bitcode.Node) bool {
	return n.Kind == bitcode.LexicalBlockNode || n.Kind == bitcode.LexicalBlockFileNode
}

// lexicalBlock looks through the scopes that only change the file.
func (s *source) lexicalBlock(scope bitcode.Ref) bitcode.Ref {
	if n := s.node(scope); n.Kind == bitcode.LexicalBlockFileNode {
		return s.lexicalBlock(n.Ref(entityScope))
	}
	return scope
}

// statementBlock returns the outermost block that starts where a scope does. Clang gives a for loop two, and C one.
func (s *source) statementBlock(scope bitcode.Ref) bitcode.Ref {
	scope = s.lexicalBlock(scope)
	n := s.node(scope)
	if outer := s.child(n, entityScope); n.Kind == bitcode.LexicalBlockNode && outer.Kind == n.Kind &&
		outer.Field(blockLine) == n.Field(blockLine) && outer.Field(blockColumn) == n.Field(blockColumn) {
		return s.statementBlock(n.Ref(entityScope))
	}
	return scope
}

// InScope implements ir.Debug.
func (s *source) InScope(v ir.Var, pos ir.Pos) bool {
	home := s.node(bitcode.Ref(v)).Ref(entityScope)
	if language, _ := s.language(); language == otherLanguage || !s.module.options.Unoptimised ||
		pos == 0 || int(pos) >= len(s.locations) || !isLexical(s.node(home)) {
		return true
	}
	home = s.lexicalBlock(home)
	scope := s.locations[pos].Scope
	for scope != home && isLexical(s.node(scope)) {
		scope = s.node(scope).Ref(entityScope)
	}
	return scope == home
}
