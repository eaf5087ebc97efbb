package llvm

import (
	"slices"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// source decodes debug information. That only adorns reports, so whatever is missing or damaged
// reads as unknown. An ir.Pos is an index into locations, and an ir.Var is a bitcode.Ref.
type source struct {
	module     *module
	scope      *bitcode.Scope
	symbol     string
	subprogram bitcode.Ref
	locations  []bitcode.Location
	written    []ir.Location // by annotations; the Pos of each is the complement of its index
}

// maxDepth bounds each chain of nodes that is followed. In a damaged file, one may be a cycle.
const maxDepth = 200

// Where the fields are in the records of debug information.
const (
	locationLine, locationColumn, locationScope, locationInlinedAt = 1, 2, 3, 4
	fileName, fileDirectory                                        = 1, 2
	blockFile, blockLine, blockColumn                              = 2, 3, 4

	// Subprograms, namespaces, variables and lexical blocks start alike.
	entityScope, entityName = 1, 2

	subprogramFile, subprogramLine, subprogramType, subprogramUnit = 4, 5, 6, 12
	localFile, localLine, localType, localArgument                 = 3, 4, 5, 6
	globalFile, globalLine, globalType                             = 4, 5, 6
	expressionVariable                                             = 1
	subroutineTypes                                                = 2
	unitLanguage, unitRetained                                     = 1, 10
)

func (s *source) describe(body *bitcode.Body) {
	s.scope, s.subprogram, s.locations = body.Scope, body.Subprogram, body.Locations
}

func (s *source) node(ref bitcode.Ref) bitcode.Node {
	node, _ := s.scope.Node(ref)
	return node
}

func (s *source) child(n bitcode.Node, field int) bitcode.Node { return s.node(n.Ref(field)) }

// Locate implements ir.Debug.
func (s *source) Locate(pos ir.Pos) []ir.Location {
	if uint64(^pos) < uint64(len(s.written)) {
		return []ir.Location{s.written[^pos]}
	}
	if pos == 0 || int(pos) >= len(s.locations) {
		return []ir.Location{s.place(s.subprogram, s.node(s.subprogram).Field(subprogramLine), 0)}
	}
	at := s.locations[pos]
	stack := []ir.Location{s.place(at.Scope, uint64(at.Line), uint64(at.Column))}
	for call := s.node(at.InlinedAt); call.Kind == bitcode.LocationNode && len(stack) < maxDepth; call = s.child(call, locationInlinedAt) {
		// A location's scope is never absent, so it is numbered from 0.
		stack = append(stack, s.place(call.Ref(locationScope)+1, call.Field(locationLine), call.Field(locationColumn)))
	}
	return stack
}

// place returns a position in a subprogram or a lexical block.
func (s *source) place(scope bitcode.Ref, line, column uint64) ir.Location {
	n, file := s.node(scope), bitcode.Ref(0)
	for depth := 0; isLexical(n) && depth < 10*maxDepth; depth++ {
		if file == 0 {
			file = n.Ref(blockFile)
		}
		n = s.child(n, entityScope)
	}
	if n.Kind != bitcode.SubprogramNode {
		return ir.Location{Function: demangle.Filter(s.symbol, demangle.NoParams, demangle.MaxLength(16)), File: s.module.file.SourceFile}
	}
	if file == 0 {
		file = n.Ref(subprogramFile)
	}
	location := s.inFile(file, line)
	location.Function, location.Column = s.qualifiedName(n), int(column)
	if name, ok := s.rustName(n, location.File); ok {
		location.Function = name
	}
	return location
}

func (s *source) inFile(file bitcode.Ref, line uint64) ir.Location {
	n := s.node(file)
	return ir.Location{File: s.child(n, fileName).Text, Directory: s.child(n, fileDirectory).Text, Line: int(line)}
}

// qualifiedName returns an entity's name, after those of the namespaces and classes around it.
func (s *source) qualifiedName(n bitcode.Node) string {
	name, outer := s.child(n, entityName).Text, s.child(n, entityScope)
	for depth := 0; (outer.Kind == bitcode.NamespaceNode || outer.Kind == bitcode.CompositeTypeNode) && depth < maxDepth; depth++ {
		if part := s.child(outer, entityName).Text; part != "" {
			name = part + "::" + name
		}
		if outer.Kind == bitcode.NamespaceNode {
			outer = s.child(outer, entityScope)
		} else {
			outer = s.child(outer, typeScope)
		}
	}
	return name
}

// Variable implements ir.Debug.
func (s *source) Variable(v ir.Var) ir.Variable {
	n := s.node(bitcode.Ref(v))
	if n.Kind != bitcode.LocalVariableNode {
		return ir.Variable{}
	}
	declared := s.inFile(n.Ref(localFile), n.Field(localLine))
	declared.Function = s.place(n.Ref(entityScope), 0, 0).Function
	return ir.Variable{Name: s.child(n, entityName).Text, Type: s.sourceType(n.Ref(localType)), Declared: declared}
}

// language returns the language of the function's compile unit.
func (s *source) language() (_ language, known bool) {
	switch code := s.child(s.node(s.subprogram), subprogramUnit).Field(unitLanguage); code {
	case 0x1, 0x2, 0xc, 0x1d, 0x2c:
		return languageC, true
	case 0x4, 0x19, 0x1a, 0x21, 0x2a, 0x2b:
		return languageCXX, true
	default:
		return otherLanguage, code != 0 && code>>63 == 0 // the top bit marks DWARF 6's numbering
	}
}

// attachedTo returns the debug information of a variable or a declared function.
func (m *module) attachedTo(id bitcode.ValueID) (*source, bitcode.Ref) {
	scope, err := m.file.Scope()
	if err != nil {
		return nil, 0
	}
	ref, _ := scope.DebugInfo(id)
	return &source{module: m, scope: scope, symbol: m.symbols[id].Name}, ref
}

func (m *module) globalVariable(id bitcode.ValueID) ir.Variable {
	s, ref := m.attachedTo(id)
	if ref == 0 {
		return ir.Variable{Name: demangle.Filter(m.symbols[id].Name, demangle.MaxLength(16))}
	}
	n := s.child(s.node(ref), expressionVariable)
	return ir.Variable{
		Name: s.qualifiedName(n), Type: s.sourceType(n.Ref(globalType)),
		Declared: s.inFile(n.Ref(globalFile), n.Field(globalLine)),
	}
}

func (m *module) signature(id bitcode.ValueID) *ir.Signature {
	s, subprogram := m.attachedTo(id)
	var records []bitcode.DebugRecord
	if g := &m.file.Globals[id]; g.Kind == bitcode.Function && g.Defined {
		body, err := m.file.Body(g)
		if err != nil {
			return nil
		}
		s.describe(body)
		subprogram, records = body.Subprogram, debugRecords(body)
	}
	if subprogram == 0 {
		return nil
	}
	types := s.child(s.child(s.node(subprogram), subprogramType), subroutineTypes)
	if len(types.Fields) == 0 {
		return nil
	}
	signature := &ir.Signature{Result: s.sourceType(types.Ref(0)), Declared: s.place(subprogram, 0, 0)}
	for _, t := range types.Fields[1:] {
		if t != 0 { // the ellipsis
			signature.Params = append(signature.Params, ir.Variable{Type: s.sourceType(bitcode.Ref(t))})
		}
	}
	for _, r := range records {
		n := s.node(r.Variable)
		if i := n.Field(localArgument) - 1; i < uint64(len(signature.Params)) && n.Ref(entityScope) == subprogram {
			signature.Params[i] = s.Variable(ir.Var(r.Variable))
		}
	}
	return signature
}

// debugRecords returns a function's debug records, with those that are written as calls.
func debugRecords(body *bitcode.Body) []bitcode.DebugRecord {
	records := slices.Clip(body.DebugRecords)
	for i := range body.Instrs {
		in := &body.Instrs[i]
		if in.Op != bitcode.Call || len(in.Args) < 4 || body.Global(in.Args[0]) == nil {
			continue
		}
		ref := func(i int) bitcode.Ref { return bitcode.Ref(in.Args[min(i, len(in.Args)-1)]) }
		r := bitcode.DebugRecord{IsAddress: true, Operand: ref(1), Variable: ref(2), Expression: ref(3), Value: bitcode.NoValue}
		switch body.Global(in.Args[0]).Name {
		case "llvm.dbg.declare":
		case "llvm.dbg.assign":
			r.Operand = ref(5)
		case "llvm.dbg.value":
			r.IsAddress = false
		default:
			continue
		}
		records = append(records, r)
	}
	return records
}

// declaredVariables maps each stack block that holds one whole source variable to that variable.
func declaredVariables(body *bitcode.Body) map[bitcode.ValueID]bitcode.Ref {
	s := source{scope: body.Scope}
	variables := map[bitcode.ValueID]bitcode.Ref{}
	for _, r := range debugRecords(body) {
		if !r.IsAddress || len(s.node(r.Expression).Fields) > 1 {
			continue
		}
		if address := s.node(r.Operand).Value(); variables[address] == 0 {
			variables[address] = r.Variable
		}
	}
	return variables
}
