package rewrite

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"cupel/internal/check"
)

// Line is a line of a file, whose path is absolute.
type Line struct {
	Path   string
	Number int
}

// Waivers holds the checks that pragmas turn off, on each line that has any.
type Waivers map[Line]check.Set

// pragmaChecks holds the names that CBMC has for its checks. Cupel has no need of some.
var pragmaChecks = map[string]check.Set{
	"bounds":            check.Of(check.Bounds),
	"pointer":           check.OfAccesses,
	"pointer-overflow":  check.Of(check.PointerArithmetic),
	"div-by-zero":       check.Of(check.Division),
	"signed-overflow":   check.Of(check.Overflow),
	"unsigned-overflow": check.Of(check.UnsignedOverflow),
	"undefined-shift":   check.Of(check.Shift),
	"conversion":        check.Of(check.Conversion, check.FloatToInt),
	"float-overflow":    check.Of(check.FloatOverflow),
	"nan":               check.Of(check.NaN),
	"enum-range":        0,
	"float-div-by-zero": 0,
	"memory-leak":       0,
	"pointer-primitive": 0,
}

// takePragmas removes each `#pragma CPROVER`. A line is waived only as far as all its tokens are.
func takePragmas(tokens []token, off check.Set) ([]token, Waivers, error) {
	kept, stack := tokens[:0], []check.Set{0}
	lines, last := map[position]check.Set{}, position{}
	for _, t := range tokens {
		if t.isDirective() {
			if words := strings.Fields(t.text[1:]); len(words) > 1 && words[0] == "pragma" && words[1] == "CPROVER" {
				var err error
				if stack, err = obey(words[2:], stack, off); err != nil {
					return nil, nil, t.fault(err)
				}
				last = position{}
				continue
			}
		}
		if at := (position{file: t.file, line: t.line}); at != last && !t.file.system {
			waived := stack[len(stack)-1]
			if before, ok := lines[at]; ok {
				waived &= before
			}
			lines[at], last = waived, at
		}
		kept = append(kept, t)
	}
	waivers := Waivers{}
	for at, kinds := range lines {
		if kinds == 0 {
			continue
		}
		path, err := filepath.Abs(at.file.name)
		if err != nil {
			return nil, nil, err
		}
		waivers[Line{path, at.line}] = kinds
	}
	return kept, waivers, nil
}

func obey(words []string, stack []check.Set, off check.Set) ([]check.Set, error) {
	top := &stack[len(stack)-1]
	switch command := strings.Join(words[:min(len(words), 2)], " "); {
	case command == "check push":
		return append(stack, *top), nil
	case command == "check pop" && len(stack) > 1:
		return stack[:len(stack)-1], nil
	case command == "check pop":
		return nil, errors.New("this pop has no push")
	case command != "check disable" && command != "check enable" || len(words) != 3:
		return nil, errors.New(`#pragma CPROVER takes check push, check pop, check disable "NAME" or check enable "NAME"`)
	}
	kinds, known := pragmaChecks[strings.Trim(words[2], `"`)]
	switch {
	case !known:
		return nil, fmt.Errorf("no check is named %s", words[2])
	case words[1] == "disable":
		*top |= kinds
	case kinds&off != 0:
		return nil, fmt.Errorf("a pragma cannot turn on the check %s; turn it on for the whole run", words[2])
	default:
		*top &^= kinds
	}
	return stack, nil
}
