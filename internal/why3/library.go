package why3

import (
	"embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"cupel/internal/ir"
)

//go:embed theories
var theoryFiles embed.FS

var theories = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"power": power, "ones": ones, "words": strings.Fields,
		"minus": func(a, b int) int { return a - b },
		"twice": func(n int) int { return 2 * n },
		"min":   func(a, b int) int { return min(a, b) },
		"halves": func(width int) (halves []int) {
			for n := 1; n < width; n *= 2 {
				halves = append(halves, n)
			}
			return halves
		},
	}).ParseFS(theoryFiles, "theories/*"))
})

// inline makes Why3 expand a definition. Otherwise a solver gets it as a quantified axiom.
const inline = "[@inline:trivial]"

// standard gives the modules of Why3's library that text may mention without a `use`.
var standard = map[string]string{
	"Computer": "int.ComputerDivision", "FromInt": "real.FromInt",
	"Truncate": "real.Truncate", "Square": "real.Square", "Powers": "bv.Pow2int", "Set": "set.Set",
}

// library writes modules, each after the theories that its text mentions.
type library struct {
	Models
	target ir.Target
	size   integer
	out    strings.Builder

	written   map[string]bool
	kinds     map[string]*kind // by module
	listed    []*kind
	shapes    map[*ir.Shape]*kind
	structs   map[string]*kind
	typeNames names
}

func newLibrary(models Models, target ir.Target) *library {
	l := &library{
		Models: models, target: target, size: models.integer(int(target.PointerBits)),
		written: map[string]bool{}, kinds: map[string]*kind{}, shapes: map[*ir.Shape]*kind{}, structs: map[string]*kind{}, typeNames: names{},
	}
	for _, t := range []ir.Type{ir.Bool, ir.Int(8), ir.Int(16), ir.Int(32), ir.Int(64), ir.F32, ir.F64, target.Pointer()} {
		l.scalar(t)
	}
	return l
}

// complete adds the theories of the interface that nothing has needed.
func (l *library) complete() {
	for i := 0; i < len(l.listed); i++ {
		l.require(l.listed[i].Module + "P")
	}
	for _, name := range []string{"Pointer", "Alloc", "MemorySet"} {
		l.require(name)
	}
}

var prose = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?s)\[[@#][^\]]*\]|\(\*.*?\*\)`) })

var moduleOfType = map[string]string{"float": "Float", "double": "Double", "ptr": "Ptr", "state": "State"}

// write adds a module, whose text starts with the line that describes it.
func (l *library) write(name, text string) {
	l.written[name] = true
	var uses []string
	seen := map[string]bool{name: true}
	for _, word := range identifier().FindAllString(prose().ReplaceAllString(text, ""), -1) {
		word, isQualifier := strings.CutSuffix(word, ".")
		if _, isInteger := integerWidth(word, "i"); isInteger {
			word = strings.ToUpper(word)
		} else if module := moduleOfType[word]; module != "" {
			word = module
		} else if !isQualifier {
			continue
		}
		switch {
		case seen[word]:
		case standard[word] != "":
			uses = append(uses, fmt.Sprintf("  use %s as %s\n", standard[word], word))
		case l.require(word):
			uses = append(uses, "  use "+word+"\n")
		}
		seen[word] = true
	}
	slices.Sort(uses)
	about, body, _ := strings.Cut(strings.TrimSpace(text), "\n")
	body = regexp.MustCompile(`\b`+name+`\.`).ReplaceAllString(body, "") // a module cannot name itself
	fmt.Fprintf(&l.out, "\n%s\nmodule %s\n%s%s\nend\n", about, name, strings.Join(uses, ""), body)
}

// require writes the theory of a name if it has not been, and reports whether there is one.
func (l *library) require(name string) bool {
	if l.written[name] {
		return true
	}
	form, data := l.theory(name)
	if form == "" {
		return false
	}
	var text strings.Builder
	if err := theories().ExecuteTemplate(&text, form, data); err != nil {
		panic(err)
	}
	source := text.String()
	if l.DummyMemory && slices.Contains([]string{"Ptr", "State", "Pointer", "Alloc", "MemorySet", "pointer to"}, form) {
		source = declarationsOf(source)
	}
	l.write(name, strings.ReplaceAll(source, "@inline", inline))
	return true
}

// theory returns the template that a module's name stands for, and its data.
func (l *library) theory(name string) (form string, data any) {
	type pair map[string]any
	first, second, _ := strings.Cut(name, "_")
	width, startsWithInteger := integerWidth(first, "I")
	other, endsWithInteger := integerWidth(second, "I")
	k, pointee := l.kinds[name], l.kinds[strings.TrimSuffix(name, "P")]
	switch {
	case name == "Euclid" || name == "Rounding" || name == "Ptr" || name == "State" || name == "Pointer" || name == "Alloc":
		return name, l.size
	case name == "MemorySet":
		return name, pair{"Size": l.size, "Accessed": l.listed}
	case name == "Float_Double":
		return name, l.float(32)
	case startsWithInteger && name == first:
		return "integer", l.integer(width)
	case startsWithInteger && endsWithInteger:
		return "widths", pair{"Narrow": l.integer(width), "Wide": l.integer(other), "Indexes": other == l.size.Bits}
	case startsWithInteger && second == "Counts":
		return "counts", l.integer(width)
	case (first == "Float" || first == "Double") && endsWithInteger:
		return "float and integer", pair{"Float": l.float(int(l.kinds[first].scalar.Bits)), "Integer": l.integer(other)}
	case k != nil && k.IsFloat():
		return "float", l.float(int(k.scalar.Bits))
	case k != nil && k.Element != nil:
		return "sequence", k
	case k != nil:
		return "struct", k
	case pointee != nil:
		return "pointer to", l.pointerTo(pointee)
	default:
		return "", nil
	}
}

// declarationsOf strips a theory of its definitions and axioms, but for its sizes and other names for types.
func declarationsOf(theory string) string {
	about, _, _ := strings.Cut(strings.TrimSpace(theory), "\n")
	lines := []string{about}
	for line := range strings.SplitSeq(strings.ReplaceAll(theory, " @inline", ""), "\n") {
		keyword, rest, _ := strings.Cut(strings.TrimPrefix(line, "  "), " ")
		switch {
		case keyword == "use" || keyword == "type" && !strings.Contains(rest, "{") || strings.HasPrefix(strings.TrimPrefix(rest, "elem_"), "size :"):
			lines = append(lines, line)
		case keyword == "type" || keyword == "constant" || keyword == "function" || keyword == "predicate":
			signature, _, _ := strings.Cut(line, " =")
			lines = append(lines, signature)
		}
	}
	return strings.Join(lines, "\n")
}
