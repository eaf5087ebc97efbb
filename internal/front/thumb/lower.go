package thumb

import (
	"debug/elf"
	"fmt"
	"slices"
	"strings"

	"cupel/internal/front/lift"
	"cupel/internal/ir"
)

// Environment emits what code does to its surroundings.
type Environment interface {
	// Step announces the instruction that is emitted next.
	Step(Place, *Instruction)
	// Address returns where a symbol is once it is linked.
	Address(*Symbol) ir.Value
	// Load and Store are told whether the address must be a multiple of 4.
	Load(address ir.Value, bytes uint32, aligned bool) ir.Value
	Store(address, value ir.Value, aligned bool)
	Copy(to, from, length ir.Value, mayOverlap bool)
	Fill(to, value, length ir.Value)

	// Intercept emits a call of a function that the environment knows, and reports whether it did.
	Intercept(callee *Symbol) bool
	CallIndirect(target ir.Value)
	// Clobber destroys what a callee may destroy.
	Clobber()
	// Same is true only if two values are certainly equal.
	Same(x, y ir.Value) ir.Value
	// Return and Trap do not return.
	Return(target ir.Value)
	Trap()
}

// Limits on the calls that are lowered in line.
const (
	mostInstructions = 200_000
	mostRecursion    = 3
)

// activation is a call that is lowered in line.
type activation struct {
	caller   *activation
	callee   *Symbol
	returnTo Place
}

// point is an instruction in its context. Each is lowered once.
type point struct {
	Place
	it    itState
	call  *activation // nil in the function itself
	given condition   // one more than a condition that is known to hold, within an IT block; or 0
}

type lowering struct {
	*lift.Builder
	image *Image
	cpu   *CPU
	env   Environment

	at, next point
	in       Instruction
	link     lift.Variable // the function's own return address
	blocks   map[point]*ir.Block
	pending  []point
}

// Lower emits the function that starts at entry, and all that it calls but for what env intercepts.
func Lower(b *lift.Builder, image *Image, entry Place, cpu *CPU, env Environment) {
	l := &lowering{Builder: b, image: image, cpu: cpu, env: env, link: b.Variable(lift.I32), blocks: map[point]*ir.Block{}}
	b.Set(l.link, l.register(LR))
	l.goTo(point{Place: entry})
	for len(l.pending) > 0 {
		l.at, l.pending = l.pending[len(l.pending)-1], l.pending[:len(l.pending)-1]
		l.Block = l.blocks[l.at]
		l.step()
	}
}

func (l *lowering) blockAt(p point) *ir.Block {
	if l.blocks[p] == nil {
		l.blocks[p], l.pending = l.NewBlock(), append(l.pending, p)
	}
	return l.blocks[p]
}

// goTo lowers nothing that only abandoned blocks lead to, such as the pool after a return.
func (l *lowering) goTo(p point) {
	if len(l.Block.Preds) > 0 || len(l.blocks) == 0 || l.Block == l.blocks[l.at] {
		l.Jump(l.blockAt(p))
	}
}

func (l *lowering) giveUp(what string) {
	l.GiveUp(fmt.Sprintf("%s at %s", what, l.image.Describe(l.at.Place)))
}

// relocationsOf lists the relocations that have semantics, by the instruction that takes them.
var relocationsOf = map[elf.R_ARM]string{
	elf.R_ARM_THM_PC22: "bl", elf.R_ARM_THM_JUMP24: "b", elf.R_ARM_THM_JUMP19: "b",
	elf.R_ARM_THM_MOVW_ABS_NC: "movw", elf.R_ARM_THM_MOVT_ABS: "movt",
}

func (l *lowering) step() {
	in, known := decode(l.at.rest(), l.at.Address, l.at.it)
	l.in, l.next = in, point{Place{l.at.Section, in.Address + in.Size}, l.at.it.next() | in.block, l.at.call, 0}
	r, relocated := l.at.Section.relocations[in.Address]
	fits := relocationsOf[r.kind] == in.name && in.Size == 4 && (r.kind == elf.R_ARM_THM_JUMP19) == (in.condition != always && l.at.it == 0)
	switch {
	case len(l.at.rest()) < 2 || !l.at.Section.executable:
		l.giveUp("a jump out of the code")
	case len(l.blocks) > mostInstructions:
		l.giveUp(fmt.Sprintf("code that is over %d instructions long with its callees,", mostInstructions))
	case !known:
		l.giveUp(fmt.Sprintf("the instruction %v, which is unknown or unpredictable,", in.operands[0]))
	case relocated && !fits:
		l.giveUp(fmt.Sprintf("the relocation %v of `%v`", r.kind, in))
	case !relocated && l.at.isRelocated(in.Size):
		l.giveUp("a relocation that is not at the start of an instruction,")
	default:
		l.env.Step(l.at.Place, &in)
		l.conditionally(&in)
	}
}

// conditionally keeps the two ways through an IT block apart until it ends, or the flags change.
func (l *lowering) conditionally(in *Instruction) {
	goOn := func(given condition, runs bool) {
		next := l.next
		if runs {
			l.execute(in)
		}
		if l.at.it.next() != 0 && given < always && (!runs || !in.mayChangeFlags()) {
			next.given = given + 1
		}
		l.goTo(next)
	}
	switch c := in.condition; {
	case c == always:
		goOn(c, true)
	case l.at.given != 0:
		goOn(l.at.given-1, l.at.given-1 == c)
	default:
		l.When(l.holds(c), func() { goOn(c, true) })
		goOn(c^1, false)
	}
}

// mayChangeFlags leaves out calls, which can only end an IT block.
func (in *Instruction) mayChangeFlags() bool {
	return in.setsFlags || slices.Contains([]string{"cmp", "cmn", "tst", "teq", "vmrs"}, in.name)
}

func (l *lowering) execute(in *Instruction) {
	switch {
	case l.control(in), l.transfer(in):
	case in.name[0] == 'v' && l.floatingPoint(in):
	case in.name[0] != 'v' && (l.integer(in) || l.signalProcessing(in)):
	default:
		l.giveUp(fmt.Sprintf("the instruction `%v`", in))
	}
}

// control emits a branch or a hint, and reports whether this is one.
func (l *lowering) control(in *Instruction) bool {
	switch in.name {
	case "nop":
	case "udf":
		l.env.Trap()
	case "b", "bl":
		l.branch(l.destination(uint32(in.operands[0].value)), in.name == "bl")
	case "cbz", "cbnz":
		isZero := l.IsZero(l.get(in.operands[0]))
		l.When(pick(in.name == "cbz", isZero, l.Not(isZero)), func() { l.jump(uint32(in.operands[1].value)) })
	case "bx":
		l.leave(l.get(in.operands[0]))
	case "blx":
		l.env.CallIndirect(l.get(in.operands[0]))
	case "tbb", "tbh":
		l.tableBranch(in.operands[0])
	default:
		return strings.HasPrefix(in.name, "it")
	}
	return true
}

func (l *lowering) jump(address uint32) {
	l.goTo(point{Place: Place{l.at.Section, address}, call: l.at.call})
}

// destination returns the function that a branch goes to, or else a nameless symbol.
func (l *lowering) destination(address uint32) *Symbol {
	p := l.image.find(l.at.Section, address)
	if r, ok := l.at.Section.relocations[l.at.Address]; ok {
		addend := address - l.at.Address
		if r.symbol.Section == nil && addend == 0 {
			return r.symbol
		}
		p = Place{r.symbol.Section, r.symbol.Address + addend}
	}
	if f := l.image.functions[p]; f != nil {
		return f
	}
	return &Symbol{Place: p}
}

func (l *lowering) branch(to *Symbol, links bool) {
	call, repeats := l.at.call, 0
	for a := call; a != nil; a = a.caller {
		if a.callee.Place == to.Place {
			repeats++
		}
	}
	// A branch back to the start of the function that holds it is a loop.
	loops := !links && to.Section == l.at.Section && l.at.Address-to.Address < to.Size
	back := l.register(LR)
	switch {
	case to.Name != "" && !loops && (l.env.Intercept(to) || l.callHelper(to)):
		if !links {
			l.returnTo(back)
		}
	case !to.IsThumb():
		l.giveUp(fmt.Sprintf("the call of `%s`, which is not Thumb code in this file, an import or a known helper,", to.Name))
	case !links:
		l.goTo(point{Place: to.Place, call: call})
	case repeats >= mostRecursion:
		l.giveUp(fmt.Sprintf("recursion more than %d deep in `%s`", mostRecursion, to.Name))
	default:
		l.Set(l.cpu.R[LR], l.addressOf(l.next.Address|1))
		l.goTo(point{Place: to.Place, call: &activation{call, to, l.next.Place}})
	}
}

func (l *lowering) returnAddress() ir.Value {
	if l.at.call == nil {
		return l.Get(l.link)
	}
	to := l.at.call.returnTo
	return l.env.Address(&Symbol{Place: Place{to.Section, to.Address | 1}})
}

// leave is a jump to a computed address: a return, or else a tail call through a register.
func (l *lowering) leave(target ir.Value) {
	if l.in.name == "bx" && l.in.operands[0].register != LR {
		l.When(l.Not(l.env.Same(target, l.returnAddress())), func() {
			back := l.register(LR)
			l.env.CallIndirect(target)
			l.returnTo(back)
		})
	}
	l.returnTo(target)
}

func (l *lowering) returnTo(target ir.Value) {
	if l.at.call == nil {
		l.env.Return(target)
		return
	}
	if len(l.Block.Preds) > 0 {
		l.When(l.Test(ir.Ne, target, l.returnAddress()), func() { l.giveUp("a return to somewhere other than the caller") })
		l.goTo(point{Place: l.at.call.returnTo, call: l.at.call.caller})
	}
}

// tableBranch takes the table to end where the nearest code after it starts.
func (l *lowering) tableBranch(at operand) {
	var cases []ir.Value
	var targets []*ir.Block
	start, size, data := l.next.Address, 1<<at.amount, l.next.rest()
	for i, end := 0, len(data); at.register == PC && i+size <= end; i += size {
		offset := 2 * (int(data[i]) | int(data[i+size-1])<<8*(size-1))
		if offset < i+size || (Place{l.at.Section, start + uint32(i)}).isRelocated(uint32(size)) {
			break
		}
		end, cases = min(end, offset), append(cases, l.Word(uint32(i/size)))
		targets = append(targets, l.blockAt(point{Place: Place{l.at.Section, start + uint32(offset)}, call: l.at.call}))
	}
	l.Switch(l.register(at.index), cases, targets)
	l.giveUp("a table branch past the entries that follow it,")
}

// jumpThroughTable is a write to the pc that returns, or lands in a run of branches that follows.
func (l *lowering) jumpThroughTable(target ir.Value) {
	if l.in.operands[1].register == LR {
		l.returnTo(target)
		return
	}
	var cases []ir.Value
	var targets []*ir.Block
	for p := l.next; ; {
		in, _ := decode(p.rest(), p.Address, 0)
		if in.name == "b" {
			cases, targets = append(cases, l.Word(p.Address|1)), append(targets, l.blockAt(p))
		} else if p != l.next {
			break
		}
		p.Address += in.Size
	}
	l.Switch(l.Binary(ir.Sub, target, l.addressOf(0)), cases, targets)
	l.giveUp("a jump to a computed address")
}
