package engine

import (
	"cupel/internal/value"
)

// threadLocals gives each thread its own copies of the thread-local variables. Compiled code has
// their addresses among its constants, which are changed when another thread runs.
type threadLocals struct {
	thread      int
	threadStart *code
	mentions    []mention
	copies      []map[value.Block]value.Block // by thread, and by the first thread's block
}

type mention struct {
	code  *code
	at    slot
	first value.Block
}

// noteConstant looks at a constant that has just been compiled.
func (m *machine) noteConstant(c *code, at slot) {
	block := value.Block(c.consts[^at].Base)
	if s := m.symbolAt[block]; block != 0 && s.Global != nil && must(s.Global()).ThreadLocal {
		m.mentions = append(m.mentions, mention{c, at, block})
		c.consts[^at].Base = value.Base(m.copyFor(m.thread, block))
	}
}

func (m *machine) copyFor(thread int, first value.Block) value.Block {
	if thread == 0 {
		return first
	}
	for len(m.copies) <= thread {
		m.copies = append(m.copies, map[value.Block]value.Block{})
	}
	if _, ok := m.copies[thread][first]; !ok {
		block := m.memory.AddStatic(must(m.symbolAt[first].Global()), m.addressOf)
		m.copies[thread][first], m.symbolAt[block] = block, m.symbolAt[first]
	}
	return m.copies[thread][first]
}

func (m *machine) threadsOwn(thread int) (blocks []value.Block) {
	for i := 0; thread != 0 && i < len(m.mentions); i++ {
		blocks = append(blocks, m.copyFor(thread, m.mentions[i].first))
	}
	return blocks
}

func (m *machine) switchTo(thread int) {
	for i := 0; thread != m.thread && i < len(m.mentions); i++ {
		at := m.mentions[i]
		at.code.consts[^at.at].Base = value.Base(m.copyFor(thread, at.first))
	}
	m.thread = thread
}
