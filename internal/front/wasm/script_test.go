package wasm

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var scripts = flag.String("scripts", "testdata/*.wast", "the scripts to run, in the format of the specification's tests")

type scriptValue struct{ Type, Value string }

type command struct {
	Type, Filename, Name, Text string
	ModuleType                 string `json:"module_type"`
	Line                       int
	Expected                   []scriptValue
	Action                     struct {
		Type, Module, Field string
		Args                []scriptValue
	}
}

func (v scriptValue) matches(bits uint64) bool {
	quietNaN, sign := pick[uint64](v.Type == "f32", 0x7fc<<20, 0x7ff8<<48), pick[uint64](v.Type == "f32", 1<<31, 1<<63)
	switch v.Value {
	case "nan:canonical":
		return bits&^sign == quietNaN
	case "nan:arithmetic":
		return bits&quietNaN == quietNaN
	default:
		return v.Value == strconv.FormatUint(bits, 10)
	}
}

func TestScripts(t *testing.T) {
	paths, _ := filepath.Glob(*scripts)
	tally := map[string]int{}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) { runScript(t, path, tally) })
	}
	if t.Log(tally); tally["assert_return"] == 0 {
		t.Error("nothing was run")
	}
	if flag.Lookup("scripts").DefValue == *scripts && tally["unmodelled"] > 0 {
		t.Error("some commands were not run")
	}
}

func compileScript(t *testing.T, path string) (folder string, commands []command) {
	folder = t.TempDir()
	if output, err := exec.Command("wast2json", path, "-o", filepath.Join(folder, "script.json")).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	var script struct{ Commands []command }
	text, err := os.ReadFile(filepath.Join(folder, "script.json"))
	if err = errors.Join(err, json.Unmarshal(text, &script)); err != nil {
		t.Fatal(err)
	}
	return folder, script.Commands
}

func runScript(t *testing.T, path string, tally map[string]int) {
	folder, commands := compileScript(t, path)
	h, instances := &host{t: t}, map[string]*instance{}
	for _, c := range commands {
		var err error
		switch data, _ := os.ReadFile(filepath.Join(folder, c.Filename)); {
		case c.Type == "module":
			var m *Module
			if m, err = Decode(data); err == nil {
				instances[""], err = h.instantiate(m)
				instances[c.Name] = instances[""]
			}
		case c.Type == "register":
			clear(instances) // another module may now change them
			continue
		case c.Type == "assert_invalid" || c.Type == "assert_malformed" && c.ModuleType == "binary":
			if m, _ := Decode(data); m != nil && slices.ContainsFunc(m.Functions, func(f *Function) bool { return f.Unknown != "" }) {
				err = unmodelled("a function that is not validated")
			} else if m != nil {
				err = errors.New("accepted, though " + c.Text)
			}
		case c.Action.Type == "invoke" && c.Type != "assert_exhaustion":
			if err = h.check(instances[c.Action.Module], c); len(c.Expected) == 0 && errors.As(err, new(unmodelled)) {
				clear(instances) // it may have been meant to change them
			}
		default:
			continue
		}
		if errors.As(err, new(unmodelled)) {
			tally["unmodelled"]++
			tally["unmodelled "+c.Type]++
		} else if tally[c.Type]++; err != nil {
			t.Errorf("%s:%d: %v", path, c.Line, err)
		}
	}
}

func (h *host) check(in *instance, c command) error {
	if in == nil {
		return unmodelled("its module")
	}
	var args []uint64
	for _, v := range c.Action.Args {
		n, _ := strconv.ParseUint(v.Value, 10, 64)
		args = append(args, n)
	}
	i := slices.IndexFunc(in.module.Functions, func(f *Function) bool { return slices.Contains(f.Exports, c.Action.Field) })
	results, err := h.call(closure{in, in.module.Functions[i]}, args)
	trap, traps := errors.AsType[Trap](err)
	switch {
	case traps && c.Type == "assert_trap" && (string(trap) == c.Text || trap == BadElement && (strings.Contains(c.Text, "element") || strings.Contains(c.Text, "indirect"))):
		return nil
	case err != nil || c.Type == "action":
		return err
	case c.Type == "assert_trap" || !slices.EqualFunc(c.Expected, results, scriptValue.matches):
		return fmt.Errorf("%s%x gives %x, not %v %s", c.Action.Field, args, results, c.Expected, c.Text)
	default:
		return nil
	}
}

func TestADamagedModuleNeverPanics(t *testing.T) {
	folder, _ := compileScript(t, "testdata/semantics.wast")
	whole, err := os.ReadFile(filepath.Join(folder, "script.0.wasm"))
	if err != nil {
		t.Fatal(err)
	}
	accepted := 0
	for i := range whole {
		if _, err := Decode(whole[:i]); err == nil {
			accepted++
		}
		for _, flip := range []byte{1, 0x40, 0x80, 0xff} {
			damaged := slices.Clone(whole)
			damaged[i] ^= flip
			_, _ = Decode(damaged)
		}
	}
	// Only the header alone, or with the types, is a module too.
	if accepted != 2 {
		t.Errorf("%d prefixes are accepted", accepted)
	}
}
