package llvm

import (
	"regexp"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/check"
	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// standardRust matches the functions of core, alloc, std and cupel, in either of Rust's manglings.
var standardRust = regexp.MustCompile(`^(_ZN|_R[a-zA-Z0-9_]*?Cs[a-zA-Z0-9]*_)(4core|5alloc|3std|5cupel)\d`)

// rustCallFlags recognises the calls that a panic is made of. In the standard library, only those
// that panic or abort are both cold and without a return.
func (l *lowering) rustCallFlags(callee *bitcode.Global) ir.Flags {
	if callee == nil || !strings.HasPrefix(callee.Name, "_") {
		return 0
	}
	switch attributes := l.body.Attributes(callee); {
	case attributes.Cold && attributes.NoReturn && standardRust.MatchString(callee.Name):
		return ir.Panics
	case strings.Contains(callee.Name, "4core3fmt") && strings.Contains(callee.Name, "Argument") && !strings.HasSuffix(callee.Name, "3fmt"):
		return ir.Returns
	default:
		return 0
	}
}

// rustName names a function as Rust's backtraces do. Its scopes would give only "{impl#12}".
func (s *source) rustName(subprogram bitcode.Node, file string) (string, bool) {
	const linkageName = 3
	if !strings.HasSuffix(file, ".rs") {
		return "", false
	}
	name, err := demangle.ToString(s.child(subprogram, linkageName).Text, demangle.MaxLength(8))
	return name, err == nil
}

// isForDebugger recognises a load that the source does not ask for: on entry, rustc reads the
// constants that variables were folded to, and version 1.85 gives some of them the wrong range.
func (l *lowering) isForDebugger(load *bitcode.Instr) bool {
	from := l.body.Global(load.Args[0])
	return from != nil && from.Constant && from.Linkage == bitcode.Private && load.Location == 0 && l.current == 0 && l.body.Subprogram != 0
}

// isOffsetFrom recognises the subtraction in a pointer's offset_from, which needs one object.
func (l *lowering) isOffsetFrom(sub *bitcode.Instr) bool {
	left := l.body.Definition(sub.Args[0])
	return l.Func.Strict && left != nil && left.Op == bitcode.PtrToInt &&
		strings.Contains(l.global.Name, "4core3ptr") && strings.Contains(l.global.Name, "offset_from")
}

func (l *lowering) hasRustPersonality() bool {
	p := l.body.Global(l.global.Personality)
	return p != nil && p.Name == "rust_eh_personality"
}

// catchesPanics reports whether a landing pad is that of catch_unwind. Rust's others only clean up,
// or have a filter and abort.
func (l *lowering) catchesPanics(pad *bitcode.Instr) bool {
	return len(pad.Args) > 0 && l.body.TypeOf(pad.Args[0]).Kind != bitcode.ArrayType && l.hasRustPersonality()
}

// Bitcode has no char, but nothing else has its range: that of a char, or of an enum that keeps
// its other variants just above.
const (
	charEnd    = 0x110000
	mostNiches = 0x100
)

func isCharRange(ranges []bitcode.Range) bool {
	return len(ranges) == 1 && ranges[0].Low.Sign() == 0 && ranges[0].High.IsUint64() && ranges[0].High.Uint64()-charEnd <= mostNiches
}

// refuseSurrogate adds the part of a char's validity that a range cannot state.
func (l *lowering) refuseSurrogate(v ir.Value) {
	if l.Func.Strict && l.TypeOf(v) == i32 {
		valid := l.Test(ir.Ne, l.Extract(v, 11, 21), l.Uint(ir.Int(21), 0xd800>>11))
		l.Check(check.InvalidValue, valid, "%x is a surrogate, which is not a valid `char`", v)
	}
}

// assumesChar checks a char where rustc assumes its range, as it does after a transmute.
func (l *lowering) assumesChar(condition bitcode.ValueID) {
	test := l.body.Definition(condition)
	if test == nil || test.Op != bitcode.ICmp || test.Variant != bitcode.IntULE || !l.body.IsConstant(test.Args[1]) {
		return
	}
	if limit, _ := l.Known(l.scalar(test.Args[1])); limit+1-charEnd <= mostNiches {
		l.refuseSurrogate(l.scalar(test.Args[0]))
	}
}

// rustCPUID is the assembly in core::arch::x86_64::__cpuid_count.
const rustCPUID = "mov ${0:q}, rbx\ncpuid\nxchg ${0:q}, rbx"

// noFeatures answers it with zeros, so code that chooses at run time takes its portable path.
func (l *lowering) noFeatures(in *bitcode.Instr) (registers []ir.Value) {
	for _, t := range l.scalars(in.Type) {
		registers = append(registers, l.Uint(t, 0))
	}
	return registers
}
