package solver

import (
	"slices"

	"cupel/internal/term"
)

// memory keeps the back end's answers, since sibling paths ask the same questions.
type memory struct {
	cores  map[term.T][][]term.T // contradictions, under their newest member that failed the hint
	models map[uint64][]binding  // by fingerprint; a wrong one costs only an evaluation
	stored int
	asked  []uint32 // by term: the last epoch in which it was a conjunct
	epoch  uint32
}

// Past these sizes the oldest cores of a conjunct, or all answers, are forgotten.
const (
	maxCoresEach = 64
	maxStored    = 1 << 20
)

func newMemory() memory {
	return memory{cores: map[term.T][][]term.T{}, models: map[uint64][]binding{}}
}

func (m *memory) makeRoom(size int) {
	if m.stored += size; m.stored > maxStored {
		*m = newMemory()
	}
}

func (m *memory) addCore(core, failed []term.T) {
	m.makeRoom(len(core))
	for _, x := range slices.Backward(failed) {
		if slices.Contains(core, x) {
			kept := m.cores[x]
			m.cores[x] = append(kept[max(0, len(kept)-maxCoresEach):], core)
			return
		}
	}
}

// refutes reports whether the conjuncts include a known contradiction.
func (m *memory) refutes(conjuncts, failed []term.T) bool {
	m.epoch++
	for _, x := range conjuncts {
		if int(x|1) >= len(m.asked) {
			m.asked = append(m.asked, make([]uint32, int(x|1)+1-len(m.asked))...)
		}
		m.asked[x] = m.epoch
	}
	absent := func(x term.T) bool { return int(x) >= len(m.asked) || m.asked[x] != m.epoch }
	included := func(core []term.T) bool { return !slices.ContainsFunc(core, absent) }
	return slices.ContainsFunc(failed, func(x term.T) bool { return !absent(x^1) || slices.ContainsFunc(m.cores[x], included) })
}

func fingerprint(conjuncts []term.T) (hash uint64) {
	for _, x := range conjuncts {
		hash = (hash ^ hash>>32 + uint64(x)) * 0x9e3779b97f4a7c15
	}
	return hash
}

func (m *memory) addModel(conjuncts []term.T, bindings []binding) {
	m.makeRoom(len(bindings))
	m.models[fingerprint(conjuncts)] = bindings
}

// model returns values that probably satisfy the conjuncts.
func (m *memory) model(conjuncts []term.T) ([]binding, bool) {
	bindings, ok := m.models[fingerprint(conjuncts)]
	return bindings, ok
}
