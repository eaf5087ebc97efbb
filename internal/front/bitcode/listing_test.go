package bitcode

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// listing is the output of llvm-dis, as words. Quotes are gone, but a string starts with one.
type listing struct {
	types     map[string]bool
	variables [][]string
	functions []listedFunction
	metadata  map[string]string
}

type listedFunction struct {
	header  []string
	labels  map[string]int
	instrs  [][]string
	records [][]string
}

func words(line string) (list []string) {
	for line != "" && line[0] != ';' {
		end := strings.IndexAny(line+" ", ` ,()[]{}<>*=:"`)
		word := line[:end]
		if line = line[end:]; strings.HasPrefix(line, `"`) {
			var quoted string
			quoted, line, _ = strings.Cut(line[1:], `"`)
			if word != "%" && word != "@" {
				word = `"`
			}
			word += unescape(quoted)
		} else if line != "" {
			line = line[1:]
		}
		if word != "" {
			list = append(list, canonicalFloat(word))
		}
	}
	return list
}

func unescape(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' {
			out = append(out, s[i])
		} else if i++; s[i] == '\\' {
			out = append(out, '\\')
		} else {
			out, _ = hex.AppendDecode(out, []byte(s[i:i+2]))
			i++
		}
	}
	return string(out)
}

func canonicalFloat(word string) string {
	if digits, ok := strings.CutPrefix(word, "0x"); ok {
		if bits, err := strconv.ParseUint(digits, 16, 64); err == nil {
			return floatWord(math.Float64frombits(bits))
		}
	} else if word[0] <= '9' && word[0] >= '-' && strings.Contains(word, "e") {
		if f, err := strconv.ParseFloat(word, 64); err == nil {
			return floatWord(f)
		}
	}
	return word
}

func parseListing(text string) *listing {
	l := &listing{types: map[string]bool{}, metadata: map[string]string{}}
	var f *listedFunction
	for line := range strings.SplitSeq(text, "\n") {
		switch {
		case line == "" || line[0] == ';':
		case line[0] == '!':
			name, node, _ := strings.Cut(line, " = ")
			l.metadata[name] = node
		case line[0] == '%':
			l.types[words(line)[0]] = true
		case line[0] == '@':
			l.variables = append(l.variables, words(line))
		case strings.HasPrefix(line, "define "):
			l.functions = append(l.functions, listedFunction{header: words(line), labels: map[string]int{}})
			f = &l.functions[len(l.functions)-1]
		case f == nil || line == "}":
			f = nil
		case line[0] != ' ':
			if len(f.labels) == 0 && len(f.instrs) > 0 {
				f.labels[""] = 0
			}
			f.labels["%"+strings.TrimPrefix(words(line)[0], `"`)] = len(f.labels)
		case strings.HasPrefix(line, "    #dbg"):
			f.records = append(f.records, words(line))
		case strings.HasPrefix(line, "   ") || strings.HasPrefix(line, "  ]"):
			f.instrs[len(f.instrs)-1] = append(f.instrs[len(f.instrs)-1], words(line)...)
		default:
			f.instrs = append(f.instrs, words(line))
		}
	}
	return l
}

// field returns the word after a key in a metadata node.
func (l *listing) field(node, key string) string { return after(words(l.metadata[node]), key) }

func after(list []string, key string) string {
	if i := slices.Index(list, key); i >= 0 {
		return list[i+1]
	}
	return ""
}

// agrees reports whether ours is what is left of theirs once words are dropped, none of which
// is a value, a label, a flag or an attribute that the reader keeps.
func (l *listing) agrees(ours, theirs []string) bool {
	kept := strings.Fields("inbounds nusw nuw nsw exact disjoint nneg samesign nnan ninf atomic weak volatile cleanup " +
		"noundef nonnull byval sret align dereferenceable dereferenceable_or_null range")
	for _, word := range theirs {
		switch {
		case len(ours) > 0 && word == ours[0]:
			ours = ours[1:]
		case word == "!DIArgList":
			return len(ours) == 0
		case (word[0] == '%' || word[0] == '@') && !l.types[word], slices.Contains(kept, word):
			return false
		}
	}
	return len(ours) == 0
}

// compare checks a module's variables and functions against llvm-dis's listing of it.
func compare(t *testing.T, data []byte, text string) {
	l, m := parseListing(text), must(Open(data))
	s, unnamed := &speller{Scope: must(m.Scope())}, 0
	for _, g := range m.Globals {
		if g.Name == "" {
			g.Name, unnamed = strconv.Itoa(unnamed), unnamed+1
		}
		s.globals = append(s.globals, "@"+g.Name)
	}
	functions := l.functions
	for i := range m.Globals {
		switch g := &m.Globals[i]; {
		case g.Kind == Variable:
			l.compareVariable(t, s, i)
		case g.Kind == Function && g.Defined:
			body := must(m.Body(g))
			l.compareFunction(t, &speller{Scope: body.Scope, globals: s.globals, body: body}, g, &functions[0])
			functions = functions[1:]
		}
	}
	if len(functions) != 0 || len(l.functions) == 0 {
		t.Errorf("%d of %d functions were not read", len(functions), len(l.functions))
	}
}

func (l *listing) compareVariable(t *testing.T, s *speller, index int) {
	g, theirs := &s.module.Globals[index], l.variables[index]
	s.words = []string{map[bool]string{true: "constant", false: "global"}[g.Constant]}
	s.typ(s.ValueType(g))
	if g.Defined {
		s.value(g.Value)
	}
	if g.Align != 0 {
		s.say("align", fmt.Sprint(g.Align))
	}
	start := max(slices.Index(theirs, s.words[0]), 0)
	rest := slices.DeleteFunc(slices.Clone(theirs[start:]), func(word string) bool { return word[0] == '%' && !l.types[word] })
	if theirs[0] != s.globals[index] || !l.agrees(s.words, rest) ||
		g.ThreadLocal != slices.Contains(theirs, "thread_local") || g.UnnamedAddr != slices.Contains(theirs, "unnamed_addr") {
		t.Errorf("read %q\nwant %q", s.words, theirs)
	}
}

func (l *listing) compareFunction(t *testing.T, s *speller, g *Global, f *listedFunction) {
	body := s.body
	if len(body.Instrs) != len(f.instrs) {
		t.Fatalf("%s has %d instructions, want %d", g.Name, len(body.Instrs), len(f.instrs))
	}
	s.locals = map[ValueID]string{}
	isLocal := map[string]bool{}
	for _, word := range f.header {
		if word[0] == '%' && !l.types[word] {
			s.locals[body.FirstParam+ValueID(len(s.locals))], isLocal[word] = word, true
		}
	}
	for i, in := range body.Instrs {
		if in.Result != NoValue {
			s.locals[in.Result], isLocal[f.instrs[i][0]] = f.instrs[i][0], true
		}
	}
	for id, name := range must(body.Names()) {
		if s.locals[id] != "%"+name {
			t.Errorf("%s: %s is named %s", g.Name, s.locals[id], name)
		}
	}
	for i := range body.Instrs {
		in, theirs := &body.Instrs[i], f.instrs[i]
		for j, word := range theirs {
			if word[0] == '%' && !isLocal[word] && !l.types[word] {
				theirs[j] = fmt.Sprintf("%%block:%d", f.labels[word]) // the entry may have no label
			}
		}
		if s.words = nil; in.Result != NoValue {
			s.value(in.Result)
		}
		if s.instruction(in); !l.agrees(s.words, theirs) {
			t.Fatalf("%s:\nread %q\nwant %q", g.Name, s.words, theirs)
		}
		l.compareAttachments(t, body, in, theirs)
	}
	l.compareRecords(t, s, f)
}

func (l *listing) compareAttachments(t *testing.T, body *Body, in *Instr, theirs []string) {
	at, node := body.Locations[in.Location], after(theirs, "!dbg")
	line, _ := strconv.Atoi(l.field(node, "line"))
	column, _ := strconv.Atoi(l.field(node, "column"))
	if int(at.Line) != line || int(at.Column) != column || (at.InlinedAt != 0) != (l.field(node, "inlinedAt") != "") {
		t.Fatalf("%q is at %+v, want %s", theirs, at, l.metadata[node])
	}
	for kind, word := range map[AttachmentKind]string{
		ValueRange: "!range", NonNull: "!nonnull", NoUndef: "!noundef", Aligned: "!align", Dereferenceable: "!dereferenceable",
	} {
		i := slices.IndexFunc(in.Attachments, func(a Attachment) bool { return a.Kind == kind })
		if i >= 0 != slices.Contains(theirs, word) {
			t.Fatalf("%q has the attachments %v", theirs, in.Attachments)
		}
		if i >= 0 {
			s := &speller{Scope: body.Scope}
			for _, element := range must(body.Node(in.Attachments[i].Node)).Fields {
				s.value(must(body.Node(Ref(element))).Value())
			}
			if node := l.metadata[after(theirs, word)]; !l.agrees(s.words, words(node)) {
				t.Fatalf("read %q, want %s", s.words, node)
			}
		}
	}
}

func (l *listing) compareRecords(t *testing.T, s *speller, f *listedFunction) {
	listed := slices.DeleteFunc(f.records, func(record []string) bool { return record[0] == "#dbg_label" })
	if len(listed) != len(s.body.DebugRecords) {
		t.Fatalf("read %d debug records, want %d", len(s.body.DebugRecords), len(listed))
	}
	for i, r := range s.body.DebugRecords {
		theirs, operand := listed[i], r.Value
		if r.Operand != 0 {
			operand = must(s.Node(r.Operand)).Value()
		}
		variable := theirs[slices.Index(theirs, "!DIExpression")-1]
		name := must(s.Node(must(s.Node(r.Variable)).Ref(2))).Text
		if name != strings.TrimPrefix(l.field(variable, "name"), `"`) || r.IsAddress == (theirs[0] == "#dbg_value") ||
			s.locals[operand] != "" && !slices.Contains(theirs, s.locals[operand]) {
			t.Fatalf("read %q in %s, want %q of %s", name, s.locals[operand], theirs, l.metadata[variable])
		}
	}
}
