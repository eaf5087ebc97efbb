// Package svcomp reads the tasks and properties of the Competition on Software Verification, and
// writes its violation witnesses.
//
// A property turns every other check off. The competition's programs are meant to have no other
// undefined behaviour, but where one does have a memory fault, nothing is claimed of what follows:
// the result is inconclusive, unless some execution violates the property first.
package svcomp

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"cupel/internal/check"
	"cupel/internal/compat"
	"cupel/internal/engine"
	"cupel/internal/files"
)

// ErrUnsupported is the error of a well-formed property that Cupel does not check.
var ErrUnsupported = errors.New("only unreach-call, valid-memsafety, valid-memcleanup, no-overflow and no-data-race are checked")

// Property is the contents of a .prp file.
type Property struct {
	Name, Text    string
	entry         string
	errorFunction string
	violations    map[check.Kind]string // the part of the property that each kind of fault violates
}

var kindsOf = map[string][]check.Kind{
	"unreach-call":     {check.ErrorLocation},
	"no-overflow":      {check.Overflow},
	"no-data-race":     {check.DataRace},
	"valid-deref":      {check.Bounds, check.Null, check.Dangling, check.ReadOnly},
	"valid-free":       {check.BadFree, check.DoubleFree},
	"valid-memtrack":   {check.Leak},
	"valid-memcleanup": {check.Leak},
}

// ReadProperty reads a .prp file.
func ReadProperty(path string) (*Property, error) {
	data, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	p, err := parseProperty(string(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

func parseProperty(text string) (*Property, error) {
	p := &Property{Text: strings.TrimSpace(text), violations: map[check.Kind]string{}}
	clause := regexp.MustCompile(`^(?:CHECK|COVER)\(init\((\w+)\(\)\),(?:LTL|FQL)\((.*)\)\)$`)
	call := regexp.MustCompile(`^G!call\((\w+)\(\)\)$`)
	for line := range strings.SplitSeq(p.Text, "\n") {
		parts := clause.FindStringSubmatch(strings.Join(strings.Fields(line), ""))
		if parts == nil && p.Text != "" && strings.TrimSpace(line) == "" {
			continue
		} else if parts == nil {
			return nil, fmt.Errorf("%.80q is not of the form CHECK( init(main()), LTL(...) )", line)
		}
		name := strings.Replace(strings.TrimPrefix(parts[2], "G"), "!", "no-", 1)
		if called := call.FindStringSubmatch(parts[2]); called != nil && p.errorFunction == "" {
			name, p.errorFunction = "unreach-call", called[1]
		}
		if kindsOf[name] == nil || p.entry != "" && p.entry != parts[1] {
			return nil, ErrUnsupported
		}
		for _, kind := range kindsOf[name] {
			if p.violations[kind] != "valid-memcleanup" {
				p.violations[kind] = name
			}
		}
		if p.entry = parts[1]; p.Name == "" {
			p.Name = name
		} else {
			p.Name += "+" + name
		}
	}
	if p.violations[check.Leak] == "valid-memtrack" && len(p.violations) == check.OfPointers.Len()+1 {
		p.Name = "valid-memsafety"
	}
	return p, nil
}

// Apply makes rules those of the competition for this property.
func (p *Property) Apply(r *compat.Rules) {
	r.Name, r.Entries = "SV-COMP's rules for "+p.Name, []string{p.entry}
	for _, kind := range check.Kinds() {
		if p.violations[kind] == "" && !check.Optional.Has(kind) {
			r.Disabled = r.Disabled.With(kind)
		}
	}
	if p.errorFunction != "" {
		r.Stubs = append(r.Stubs, [2]string{p.errorFunction, "__cupel_reach_error"})
	}
	r.GoesOn, r.AcceptsVacuity, r.Infallible = true, true, []string{engine.AnyAllocator}
	r.LeaksAtAbort, r.FreesAll = p.violations[check.Leak] != "", p.violations[check.Leak] == "valid-memcleanup"
	r.ExternalsAreInputs = true
	r.NoSubscripts, r.ShiftsOverflow, r.PhysicalLines = true, true, true
	r.Flags = append(r.Flags, "-fcommon", "-fbracket-depth=1024")
}

// Answer returns a result in the competition's words.
func (p *Property) Answer(result engine.Result) string {
	switch {
	case result.Verdict == engine.Verified:
		return "true"
	case result.Verdict == engine.Failed && p.violations[result.Failures[0].Kind] != "":
		return "false(" + p.violations[result.Failures[0].Kind] + ")"
	default:
		return "unknown"
	}
}
