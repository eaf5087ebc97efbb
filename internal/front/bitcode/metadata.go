package bitcode

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// Ref numbers a metadata node, from 1. Zero is no node.
type Ref uint32

// NodeKind is the code of a metadata record.
type NodeKind uint8

// The kinds of node that have a name here.
const (
	NoNode                 NodeKind = 0
	StringNode             NodeKind = 1
	ValueNode              NodeKind = 2 // a type, then a ValueID
	TupleNode              NodeKind = 3
	DistinctTupleNode      NodeKind = 5
	LocationNode           NodeKind = 7
	SubrangeNode           NodeKind = 13
	EnumeratorNode         NodeKind = 14
	BasicTypeNode          NodeKind = 15
	FileNode               NodeKind = 16
	DerivedTypeNode        NodeKind = 17
	CompositeTypeNode      NodeKind = 18
	SubprogramNode         NodeKind = 21
	LexicalBlockNode       NodeKind = 22
	LexicalBlockFileNode   NodeKind = 23
	NamespaceNode          NodeKind = 24
	GlobalVariableNode     NodeKind = 27
	LocalVariableNode      NodeKind = 28
	ExpressionNode         NodeKind = 29
	VariableExpressionNode NodeKind = 37
)

// Codes of metadata records that are not nodes.
const (
	metadataName        = 4
	metadataKind        = 6
	metadataNamedNode   = 10
	metadataStrings     = 35
	metadataAttachment  = 36
	metadataIndexOffset = 38
	metadataIndex       = 39
)

// Node is a metadata node, with the fields of its record.
type Node struct {
	Kind   NodeKind
	Fields []uint64
	Text   string // of a StringNode
}

// Field returns a field, or 0 if the node is too short to have it.
func (n Node) Field(i int) uint64 {
	if i >= len(n.Fields) {
		return 0
	}
	return n.Fields[i]
}

// Ref returns a field that refers to another node.
func (n Node) Ref(i int) Ref { return Ref(n.Field(i)) }

// Value returns what a ValueNode wraps, and NoValue for other nodes.
func (n Node) Value() ValueID {
	if n.Kind != ValueNode {
		return NoValue
	}
	return ValueID(n.Field(1))
}

// AttachmentKind says what a node tells about the instruction or global that it is attached to.
type AttachmentKind uint32

// The kinds of attachment whose numbers LLVM fixes, and that bear on meaning.
const (
	DebugInfo             AttachmentKind = 0
	AliasType             AttachmentKind = 1
	ValueRange            AttachmentKind = 4
	NonNull               AttachmentKind = 11
	Dereferenceable       AttachmentKind = 12
	DereferenceableOrNull AttachmentKind = 13
	Aligned               AttachmentKind = 17
	Loop                  AttachmentKind = 18
	NoUndef               AttachmentKind = 29
	Annotation            AttachmentKind = 30
)

// Attachment is metadata on an instruction or a global.
type Attachment struct {
	Kind AttachmentKind
	Node Ref
}

// Has reports whether an instruction has an attachment of a kind.
func (in *Instr) Has(kind AttachmentKind) bool {
	return slices.ContainsFunc(in.Attachments, func(a Attachment) bool { return a.Kind == kind })
}

func takeAttachments(r *record) (list []Attachment) {
	for r.remaining() > 0 {
		list = append(list, Attachment{AttachmentKind(r.take()), Ref(r.take() + 1)})
	}
	return list
}

func debugInfoAmong(list []Attachment) Ref {
	for _, a := range list {
		if a.Kind == DebugInfo {
			return a.Node
		}
	}
	return 0
}

// AttachmentKinds returns the names of the kinds of attachment that start with a prefix.
func (m *Module) AttachmentKinds(prefix string) (map[AttachmentKind]string, error) {
	names, err := readNames[AttachmentKind](m.blocks[blockAttachmentKinds], metadataKind)
	maps.DeleteFunc(names, func(_ AttachmentKind, name string) bool { return !strings.HasPrefix(name, prefix) })
	return names, err
}

// metadataTable says where each node of a block is. Its strings are numbered before its records.
type metadataTable struct {
	block       block
	first       Ref
	stringCount Ref
	strings     func() ([][]byte, error)
	positions   []uint64
	globals     map[ValueID][]Attachment // of variables and declared functions
}

func (t *metadataTable) end() Ref { return t.first + t.stringCount + Ref(len(t.positions)) }

func indexMetadata(b block, first Ref) *metadataTable {
	t := &metadataTable{first: first, globals: map[ValueID][]Attachment{}}
	var indexBase uint64
	for b.nextRecord() {
		switch b.code {
		case metadataStrings:
			t.noteStrings(b.take(), b.take(), b.bytes)
		case metadataIndexOffset:
			indexBase = b.pos
			b.skip(b.take() | b.take()<<32)
		case metadataIndex:
			t.positions, b.fields = b.fields, nil
			for i, delta := range t.positions {
				indexBase += delta
				t.positions[i] = indexBase
			}
		case metadataAttachment:
			global := ValueID(b.take())
			t.globals[global] = takeAttachments(&b.record)
		case metadataName, metadataKind, metadataNamedNode:
		default:
			t.positions = append(t.positions, b.start)
		}
	}
	t.block = b
	return t
}

// noteStrings takes a blob that holds the strings' lengths, and from an offset their bytes.
func (t *metadataTable) noteStrings(count, offset uint64, blob []byte) {
	if offset > uint64(len(blob)) || count > 8*offset/6 {
		fail("the metadata's strings are cut short")
	}
	t.stringCount = Ref(count)
	t.strings = sync.OnceValues(func() (_ [][]byte, err error) {
		defer catch(&err)
		lengths, rest := stream{data: blob, end: 8 * offset}, blob[offset:]
		strings := make([][]byte, count)
		for i := range strings {
			n := lengths.vbr(6)
			if n > uint64(len(rest)) {
				fail("the metadata's strings are cut short")
			}
			strings[i], rest = rest[:n], rest[n:]
		}
		return strings, nil
	})
}

// Node decodes a metadata node. The zero Ref gives the zero Node.
func (s *Scope) Node(ref Ref) (_ Node, err error) {
	if ref == 0 {
		return Node{}, nil
	}
	defer catch(&err)
	t := must(s.scope.metadata())
	if ref >= t.end() {
		t = must(s.metadata())
	}
	i := ref - t.first
	if i < t.stringCount {
		return Node{Kind: StringNode, Text: string(must(t.strings())[i])}, nil
	}
	r := t.block.recordAt(*item(t.positions, uint64(i-t.stringCount), "metadata node"))
	return Node{Kind: NodeKind(r.code), Fields: r.fields}, nil
}

// DebugInfo returns the node that describes a variable or a declared function, if there is one.
func (s *Scope) DebugInfo(global ValueID) (Ref, error) {
	attachments, err := s.Attached(global)
	return debugInfoAmong(attachments), err
}

// Attached returns the metadata on a variable or a declared function.
func (s *Scope) Attached(global ValueID) ([]Attachment, error) {
	t, err := s.scope.metadata()
	if err != nil {
		return nil, err
	}
	return t.globals[global], nil
}
