package mutants

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Mutation replaces some bytes of a source file. The result need not compile.
type Mutation struct {
	from, to int
	with     string
	// Deletes says that a statement or an initialiser goes, which may leave a value undefined.
	Deletes bool
	// Retypes says that a type changes, and with it perhaps what a contract means.
	Retypes bool
}

// Apply returns the mutant.
func (m Mutation) Apply(source string) string { return source[:m.from] + m.with + source[m.to:] }

// Describe says where the change is, and what.
func (m Mutation) Describe(source string) string {
	return fmt.Sprintf("line %d, %q to %q", 1+strings.Count(source[:m.from], "\n"), source[m.from:m.to], m.with)
}

// Each word may stand for any other of its group.
var (
	// Spaces tell these from pointers, references and the brackets of generics.
	spacedGroups = []string{"< <= >", "> >=", "== !=", "== <=", "+ -", "* +", "/ %", "<< >>", "& | ^", "&& ||", "+= -= =", "|= &= ^=", "<<= >>="}
	typeGroups   = []string{"int unsigned", "long short", "uint8_t int8_t", "uint64_t uint32_t", "double float"}
	wordGroups   = []string{
		"++ --", "true false", "break continue", "min max", "memcpy memmove", "memory_order_seq_cst memory_order_relaxed",
		"memory_order_acquire memory_order_relaxed", "memory_order_release memory_order_relaxed", "Acquire Relaxed", "Release Relaxed",
	}
)

var (
	inert = regexp.MustCompile(`(?m)//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|^\s*#(?:include|\[).*|^.*nondet_\w+\(void\).*|int main|^  return 0;\n\}\n\z`)
	// A contract says what its harness does, so it must stay. Loops' clauses may change.
	clause    = regexp.MustCompile(`\w+_(?:requires|ensures)\(`)
	token     = regexp.MustCompile(`\w+(?:\.\d+)?|\+\+|--|[-+*/%<>=!&|^]+`)
	number    = regexp.MustCompile(`^(0x[[:xdigit:]]+|\d+)([uUlL]*|[ui]\d+)$`)
	deletable = regexp.MustCompile(`(?m)^ +(?:if .*\) )?((?:\*|\+\+|--)?[\w:.>\[\]-]+(?:!?\(| [-+|&^<>]*= |\+\+|--).*);$|^ +\w[\w ]* \**\w+(?:\[\w*\])?( = [^,;]+| = \{.*\});$`)
)

// code blanks out what is not to be changed, and keeps every offset.
func code(source string) string {
	text := inert.ReplaceAllFunc([]byte(source), func(part []byte) []byte { return slices.Repeat([]byte{'`'}, len(part)) })
	for _, at := range clause.FindAllIndex(text, -1) {
		for i, depth := at[1], 1; depth > 0 && i < len(text); i++ {
			depth += map[byte]int{'(': 1, ')': -1}[text[i]]
			text[i] = '`'
		}
	}
	return string(text)
}

func alternatives(groups []string, word string) (others []string) {
	for _, group := range groups {
		if words := strings.Fields(group); slices.Contains(words, word) {
			others = append(others, slices.DeleteFunc(words, func(w string) bool { return w == word })...)
		}
	}
	return others
}

func replacements(word string, spaced bool) []string {
	if parts := number.FindStringSubmatch(word); parts != nil {
		value, err := strconv.ParseUint(parts[1], 0, 64)
		if err != nil {
			return nil
		}
		format := map[bool]string{false: "%d%s", true: "%#x%s"}[strings.HasPrefix(word, "0x")]
		return []string{fmt.Sprintf(format, value+1, parts[2]), fmt.Sprintf(format, value-1, parts[2])}[:1+min(value, 1)]
	}
	if others := alternatives(spacedGroups, word); spaced && others != nil {
		return others
	}
	return alternatives(slices.Concat(typeGroups, wordGroups), word)
}

// Mutations returns every change to a file of C, C++ or Rust, in an order that looks random and
// is the same each time.
func Mutations(source string) (all []Mutation) {
	text := " " + code(source) + " "
	for _, at := range token.FindAllStringIndex(text, -1) {
		word, before, after := text[at[0]:at[1]], text[at[0]-1], text[at[1]]
		others := replacements(word, before == ' ' && after == ' ')
		if word == "!" && (before == ' ' || before == '(') {
			others = []string{""}
		}
		for _, other := range others {
			all = append(all, Mutation{from: at[0] - 1, to: at[1] - 1, with: other, Retypes: alternatives(typeGroups, word) != nil})
		}
	}
	for _, at := range deletable.FindAllStringSubmatchIndex(text[1:], -1) {
		all = append(all, Mutation{from: max(at[2], at[4]), to: max(at[3], at[5]), Deletes: true})
	}
	rand.New(rand.NewPCG(uint64(len(source)), 0)).Shuffle(len(all), func(i, k int) { all[i], all[k] = all[k], all[i] })
	return all
}
