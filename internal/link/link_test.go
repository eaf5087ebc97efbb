package link

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"testing"

	"cupel/internal/ir"
)

// module makes a module of functions, from words such as "T:main" that give linkages as nm does.
// "D" and "u" are a variable's definition and declaration. Nothing can be loaded.
func module(name, symbols string) *ir.Module {
	linkages := map[string]ir.Linkage{
		"T": ir.Strong, "D": ir.Strong, "W": ir.Weak, "t": ir.Local, "U": ir.Undefined, "u": ir.Undefined, "w": ir.UndefinedWeak,
	}
	m := &ir.Module{Name: name, Target: ir.Target{Triple: "x86_64-pc-linux-gnu", PointerBits: 64}}
	for word := range strings.FieldsSeq(symbols) {
		letter, name, _ := strings.Cut(word, ":")
		m.Symbols = append(m.Symbols, &ir.Symbol{Name: name, Module: m, Linkage: linkages[letter], IsFunction: letter != "D" && letter != "u"})
	}
	return m
}

type library struct {
	*ir.Module
	asked []string
	err   error
}

func (l *library) Find(name string) (*ir.Symbol, error) {
	l.asked = append(l.asked, name)
	for _, s := range l.Symbols {
		if s.Name == name && s.IsDefined() {
			return s, nil
		}
	}
	return nil, l.err
}

func linked(t *testing.T, modules []*ir.Module, libraries ...Library) *Program {
	t.Helper()
	p, err := Link(modules, libraries...)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func resolved(t *testing.T, p *Program, s *ir.Symbol) *ir.Symbol {
	t.Helper()
	found, err := p.Resolve(s)
	if err != nil {
		t.Error(err)
	}
	return found
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got %v, want %q", err, want)
	}
}

func TestPrecedence(t *testing.T) {
	a, b := module("a.c", "W:strong W:weak t:own U:model T:malloc"), module("b.c", "T:strong W:weak T:own U:late")
	first, second := &library{Module: module("first", "T:model T:malloc")}, &library{Module: module("second", "T:model T:late")}
	p := linked(t, []*ir.Module{a, b}, first, second)
	if first.asked != nil {
		t.Errorf("linking asked a library for %v", first.asked)
	}
	var group sync.WaitGroup
	for s, want := range map[*ir.Symbol]*ir.Symbol{
		a.Symbols[0]: b.Symbols[0], b.Symbols[1]: a.Symbols[1], a.Symbols[2]: a.Symbols[2], a.Symbols[3]: first.Symbols[0],
		b.Symbols[3]: second.Symbols[1], first.Symbols[1]: a.Symbols[4], second.Symbols[0]: first.Symbols[0],
	} {
		group.Go(func() {
			if got := resolved(t, p, s); got != want {
				t.Errorf("%s in %s resolves to the one in %s", s.Name, s.Module.Name, got.Module.Name)
			}
		})
	}
	group.Wait()
	if slices.Sort(first.asked); !slices.Equal(first.asked, []string{"late", "model"}) || !slices.Equal(second.asked, []string{"late"}) {
		t.Errorf("the libraries were asked for %v and %v", first.asked, second.asked)
	}
	if !p.Mentions("late") || !p.Mentions("malloc") || p.Mentions("other") {
		t.Error("Mentions is wrong")
	}
}

func TestUndefined(t *testing.T) {
	a, b := module("a.c", "w:needed w:optional"), module("b.c", "U:needed w:optional")
	signature := &ir.Signature{}
	a.Symbols[0].Signature = func() *ir.Signature { return nil }
	b.Symbols[0].Signature = func() *ir.Signature { return signature }
	p := linked(t, []*ir.Module{a, b})
	for i, want := range []ir.Linkage{ir.Undefined, ir.UndefinedWeak} {
		if s := resolved(t, p, a.Symbols[i]); s != resolved(t, p, b.Symbols[i]) || s.Linkage != want {
			t.Errorf("%s is not one symbol of linkage %d", s.Name, want)
		}
	}
	if resolved(t, p, a.Symbols[0]).Signature() != signature {
		t.Error("the signature was lost")
	}
}

func TestAliases(t *testing.T) {
	a, b := module("a.c", "T:alias W:target T:ping T:pong"), module("b.c", "U:alias T:target")
	a.Symbols[0].Alias, a.Symbols[2].Alias, a.Symbols[3].Alias = a.Symbols[1], a.Symbols[3], a.Symbols[2]
	p := linked(t, []*ir.Module{a, b})
	if resolved(t, p, b.Symbols[0]) != a.Symbols[1] {
		t.Error("an alias must stay with its own module's definition")
	}
	_, err := p.Resolve(a.Symbols[2])
	wantError(t, err, `"ping" in a.c is an alias of itself`)
}

func TestConflicts(t *testing.T) {
	arm, respelt := module("b.c", ""), module("b.c", "")
	arm.Target.Triple, respelt.Target.Triple = "aarch64-linux-gnu", "x86_64-unknown-linux-gnu"
	a := module("a.c", "T:_Z1fi U:g")
	for want, b := range map[string]*ir.Module{
		`"f(int)" is defined in both a.c and b.c`:                                module("b.c", "T:_Z1fi"),
		`"g" is a function in a.c but a variable in b.c`:                         module("b.c", "D:g"),
		"a.c was compiled for x86_64-pc-linux-gnu but b.c for aarch64-linux-gnu": arm,
	} {
		_, err := Link([]*ir.Module{a, b})
		wantError(t, err, want)
	}
	for want, l := range map[string]*library{
		"a variable in libc":    {Module: module("libc", "D:g")},
		`looking for "g": torn`: {Module: module("libc", ""), err: errors.New("torn")},
	} {
		_, err := linked(t, []*ir.Module{a, respelt}, l).Resolve(a.Symbols[1])
		wantError(t, err, want)
	}
}

func TestConstructorsAndDestructorsNest(t *testing.T) {
	a, b := module("a.c", "t:f"), module("b.c", "t:f")
	a.Constructors, a.Destructors, b.Constructors, b.Destructors = a.Symbols, a.Symbols, b.Symbols, b.Symbols
	p := linked(t, []*ir.Module{a, b})
	if !slices.Equal(p.Constructors(), slices.Concat(a.Symbols, b.Symbols)) || !slices.Equal(p.Destructors(), slices.Concat(b.Symbols, a.Symbols)) {
		t.Error("the order is wrong")
	}
}

func TestLookup(t *testing.T) {
	const legacy, v0 = "_ZN4demo5tests6sorted17h9754cc73d0c13a82E", "_RNvCsgEmfK2I1SDS_4demo6pushes"
	p := linked(t, []*ir.Module{
		module("a.c", "T:main t:helper t:twice U:missing D:count W:_ZN2ns5checkEv T:_Z4pickd T:_Z4picki"),
		module("b.c", "t:main t:twice W:_ZN2ns5checkEv t:"+legacy+" t:"+v0),
	}, &library{Module: module("libc", "T:exit")})
	for name, want := range map[string]string{
		"main": "main", "helper": "helper", "exit": "exit", "check": "_ZN2ns5checkEv", "ns::check": "_ZN2ns5checkEv",
		"pick(int)": "_Z4picki", "tests::sorted": legacy, "demo::pushes": v0,
	} {
		if s, err := p.Lookup(name); err != nil || s.Name != want {
			t.Errorf("%s: got %v, %v", name, s, err)
		}
	}
	for name, want := range map[string]string{
		"twice":   `"twice" in a.c and "twice" in b.c`,
		"pick":    `"pick(double)" in a.c and "pick(int)" in a.c`,
		"missing": "declared in a.c but not defined",
		"count":   "is a variable in a.c",
		"sortd":   `did you mean "demo::tests::sorted"?`,
		"mian":    `did you mean "main"?`,
		"zzz":     `no function is named "zzz"`,
	} {
		_, err := p.Lookup(name)
		wantError(t, err, want)
	}
}
