package whyr

import (
	"fmt"
	"slices"
	"strings"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// maxDepth bounds the nesting of an annotation. Metadata may even contain itself.
const maxDepth = 200

// expression is an annotation in either form, before its types are known. Operators have the
// names that the metadata form gives them. Those that start with a space are written in no file.
type expression struct {
	op       string
	args     []*expression
	text     string          // of a word, or of a whole string of WAR
	constant bitcode.ValueID // of a constant
	label    string
	at       *ir.Location
}

// The operators that only the readers make.
const (
	opWord     = " word"     // a name or a number
	opConstant = " constant" // of LLVM's
	opBinding  = " binding"  // a word, a type and perhaps a value
	opList     = " list"
	opType     = " type" // a word that names a kind of type, and its parts
	opCast     = " cast"
	opNull     = " null"
	opEmpty    = " empty" // an array of no elements
	opGlobal   = " global"
	opMembers  = " members" // a word that names an aggregate or a set, and members that imply its type
	opUpdate   = " update"
)

func apply(op string, args ...*expression) *expression { return &expression{op: op, args: args} }

func word(text string) *expression { return &expression{op: opWord, text: text} }

// mistake is the panic that carries a fault in an annotation out of the package.
type mistake struct{ error }

func refuse(format string, args ...any) { panic(mistake{fmt.Errorf(format, args...)}) }

func must[T any](v T, err error) T {
	if err != nil {
		panic(mistake{err})
	}
	return v
}

// caught returns the mistake that work meets, if any.
func caught(work func()) (err error) {
	defer func() {
		switch r := recover().(type) {
		case nil:
		case mistake:
			err = r.error
		default:
			panic(r)
		}
	}()
	work()
	return nil
}

// mentions reports whether an operator occurs, with a name as its operand unless that is empty.
func (e *expression) mentions(op, name string) bool {
	if e.op == op && (name == "" || len(e.args) == 1 && e.args[0].text == name) {
		return true
	}
	return slices.ContainsFunc(e.args, func(arg *expression) bool { return arg.mentions(op, name) })
}

// spell writes an expression as its source did, or else as a list in brackets.
func (e *expression) spell(scope *bitcode.Scope) string {
	switch {
	case e.text != "":
		return e.text
	case e.op == opConstant:
		if c := must(scope.Constant(e.constant)); c.Type.Kind == bitcode.IntegerType && c.Kind != bitcode.Expression {
			return c.Big().String()
		}
		return "..."
	case len(e.args) == 0:
		return e.op
	}
	parts := []string{strings.TrimSpace(e.op)}
	for _, arg := range e.args {
		parts = append(parts, arg.spell(scope))
	}
	return "(" + strings.Join(parts, " ") + ")"
}
