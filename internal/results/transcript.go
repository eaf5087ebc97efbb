package results

import (
	"encoding/binary"
	"slices"
	"sync"
	"sync/atomic"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

// The kinds of question.
const (
	resolve  = iota // what does this symbol stand for?
	contains        // what bytes does this variable start with?
	lookUp
	declared
	mentions
	bodiless // what stands in for the function of this name?
)

// question is about a name, or about a symbol that is numbered in the order that it came up.
type question struct {
	Kind   uint8  `json:"k,omitempty"`
	Symbol int    `json:"s,omitempty"`
	Name   string `json:"n,omitempty"`
	Check  uint16 `json:"c"` // the start of the digest so far
}

type subject struct {
	kind   uint8
	symbol *ir.Symbol
	name   string
}

type answer struct {
	subject
	found *ir.Symbol
	value any
}

// recorder keeps the first answer to each question. A strategy that has lost its race may still be asking.
type recorder struct {
	mutex sync.Mutex
	asked map[subject]bool
	all   []answer

	inspected atomic.Bool // the proof went by debug information, which no digest covers
}

func (r *recorder) record(a answer) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.asked == nil {
		r.asked = map[subject]bool{}
	}
	if !r.asked[a.subject] {
		r.asked[a.subject], r.all = true, append(r.all, a)
	}
}

func (r *recorder) answers() []answer {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	return slices.Clone(r.all)
}

func (r *recorder) Resolved(reference, definition *ir.Symbol) {
	r.record(answer{subject{resolve, reference, ""}, definition, nil})
}

func (r *recorder) LookedUp(name string, found *ir.Symbol) {
	r.record(answer{subject{lookUp, nil, name}, found, nil})
}

func (r *recorder) Declared(name string, found *ir.Symbol) {
	r.record(answer{subject{declared, nil, name}, found, nil})
}

func (r *recorder) Mentioned(name string, mentioned bool) {
	r.record(answer{subject{mentions, nil, name}, nil, mentioned})
}

func (r *recorder) listenTo(options engine.Options) engine.Options {
	options.Watch.Inspected = func() { r.inspected.Store(true) }
	options.Watch.Used = func(s *ir.Symbol) { r.record(answer{subject{contains, s, ""}, nil, initialBytes(s)}) }
	if standIn := options.Bodiless; standIn != nil {
		options.Bodiless = func(name string) engine.StandIn {
			how := standIn(name)
			r.record(answer{subject{bodiless, nil, name}, nil, how})
			return how
		}
	}
	return options
}

// transcript digests answers, in terms that are the same for any program that gives like answers.
type transcript struct {
	test      Test
	contents  *contents
	positions bool

	symbols   []*ir.Symbol
	numbers   map[*ir.Symbol]int
	described map[*ir.Symbol]bool
	sum       []byte
	spoilt    bool // an answer could not be digested
}

func (c *Cache) newTranscript(test Test, positions bool) *transcript {
	t := &transcript{test: test, contents: &c.contents, positions: positions, numbers: map[*ir.Symbol]int{}, described: map[*ir.Symbol]bool{}}
	e := newEncoder()
	t.describe(e, test.Entry)
	e.addSignature(test.Entry) // its arguments are taken to be values of their types
	for _, list := range [][]*ir.Symbol{test.Program.Constructors(), test.Program.Destructors()} {
		e.add(len(list))
		for _, s := range list {
			t.mention(e, s)
		}
	}
	t.sum = e.sum()
	return t
}

// mention leaves out the name of a module's own variable, which compilers number as they go.
func (t *transcript) mention(e *encoder, s *ir.Symbol) {
	if _, known := t.numbers[s]; !known {
		t.numbers[s], t.symbols = len(t.symbols), append(t.symbols, s)
	}
	if e.addNumber(uint64(t.numbers[s])); s.IsFunction || s.Linkage != ir.Local {
		e.addText(s.Name)
	} else {
		e.addText("")
	}
}

func (t *transcript) describe(e *encoder, s *ir.Symbol) {
	if t.mention(e, s); t.described[s] {
		return
	}
	t.described[s] = true
	content := t.contents.of(s, t.positions)
	t.spoilt = t.spoilt || content.opaque
	if e.addText(string(content.digest)); t.test.Options.Waived != nil && s.Module != nil {
		e.addText(s.Module.Name) // each module has its own waivers
	}
	for _, reference := range content.references {
		t.mention(e, reference)
	}
}

// add takes in an answer, and returns its question.
func (t *transcript) add(a answer) question {
	number, known := t.numbers[a.symbol]
	t.spoilt = t.spoilt || a.symbol != nil && !known
	e := newEncoder()
	if e.add([]any{t.sum, a.kind, number, a.name, a.value, a.found != nil}); a.found != nil {
		t.describe(e, a.found)
	}
	t.sum = e.sum()
	return question{a.kind, number, a.name, binary.BigEndian.Uint16(t.sum)}
}

// digest returns nil if the answers cannot stand for the program.
func (t *transcript) digest() []byte {
	if t.spoilt {
		return nil
	}
	return t.sum
}

func (t *transcript) of(answers []answer) (questions []question, digest []byte) {
	for _, a := range answers {
		questions = append(questions, t.add(a))
	}
	return questions, t.digest()
}

// ask puts an earlier proof's question to this program.
func (t *transcript) ask(q question) (a answer, ok bool) {
	program := t.test.Program
	if a.kind, a.name = q.Kind, q.Name; q.Kind == resolve || q.Kind == contains {
		if q.Symbol < 0 || q.Symbol >= len(t.symbols) {
			return a, false
		}
		a.symbol = t.symbols[q.Symbol]
	}
	var err error
	switch {
	case q.Kind == resolve:
		a.found, err = program.Resolve(a.symbol)
	case q.Kind == contains:
		a.value = initialBytes(a.symbol)
	case q.Kind == lookUp:
		a.found, _ = program.Lookup(q.Name)
	case q.Kind == declared:
		a.found = program.Declared(q.Name)
	case q.Kind == mentions:
		a.value = program.Mentions(q.Name)
	case q.Kind == bodiless && t.test.Options.Bodiless != nil:
		a.value = t.test.Options.Bodiless(q.Name)
	default:
		return a, false
	}
	return a, err == nil
}
