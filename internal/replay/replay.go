// Package replay turns a counterexample into a test that runs natively.
//
// The test is the user's own, compiled as usual, and linked with functions that give each arbitrary
// choice its recorded value. So nothing need be known of how a value is built from its choices, and
// the fault shows where it does under Cupel, in a debugger too. A replay is a folder, with a script
// that builds and runs it.
//
// What a library chooses cannot be replayed: the time, what a stream holds, the order of a hash
// table or of threads, the contents of uninitialised memory. A replay says which of those it rests on.
package replay

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"cupel/internal/engine"
	"cupel/internal/report"
)

const scriptName = "run.sh"

// Files are a replay's contents, by their paths in its folder.
type Files map[string]string

// Save writes the files into a folder under root, and returns the path of its script. It changes no
// file that is there: if the folder for the name holds anything else, it takes the next.
func (f Files) Save(root, name string) (script string, err error) {
	if err := os.MkdirAll(root, 0o777); err != nil {
		return "", err
	}
	name = identifier(name)
	for n, folder := 2, filepath.Join(root, name); ; n, folder = n+1, filepath.Join(root, fmt.Sprint(name, "-", n)) {
		switch err := os.Mkdir(folder, 0o777); {
		case err == nil:
			if err := f.write(folder); err != nil {
				return "", errors.Join(err, os.RemoveAll(folder))
			}
			return filepath.Join(folder, scriptName), nil
		case !errors.Is(err, fs.ErrExist):
			return "", err
		case f.areIn(folder):
			return filepath.Join(folder, scriptName), nil
		}
	}
}

func (f Files) write(folder string) (err error) {
	for name, text := range f {
		path, mode := filepath.Join(folder, name), fs.FileMode(0o666)
		if strings.HasSuffix(name, ".sh") {
			mode = 0o777
		}
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), mode))
	}
	return err
}

func (f Files) areIn(folder string) bool {
	return !slices.ContainsFunc(slices.Collect(maps.Keys(f)), func(name string) bool {
		text, err := os.ReadFile(filepath.Join(folder, name))
		return err != nil || string(text) != f[name]
	})
}

func identifier(name string) string {
	const longest = 100
	name = regexp.MustCompile(`\W+`).ReplaceAllString(name, "_")
	return name[:min(len(name), longest)]
}

// Case is a counterexample.
type Case struct {
	Test    string
	Failure engine.Failure
	Root    string // the folder that it will be saved under
}

// heading describes the fault in comments. No line ends in a backslash, which C would join to the next.
func (c Case) heading(unreplayed []string) string {
	f := report.New("", engine.Result{Failures: []engine.Failure{c.Failure}}, 0).Failures[0]
	lines := []string{fmt.Sprintf("Replays a counterexample to %s. Run %s, which is beside this file.", c.Test, scriptName), "",
		fmt.Sprintf("%s:%d: %s [%s]", f.At.File, f.At.Line, strings.TrimSuffix(f.Summary+": "+f.Detail, ": "), f.Kind)}
	if slices.Sort(unreplayed); len(unreplayed) > 0 {
		lines = append(lines, "", "It also rests on choices that a native run makes for itself: "+strings.Join(slices.Compact(unreplayed), ", ")+".")
	}
	var text string
	for _, line := range lines {
		text += strings.TrimSpace("// "+comment(line)) + "\n"
	}
	return text
}

func comment(text string) string { return strings.TrimRight(report.Escape(text), `\ /?`) }

// valueOf says what an input is, as the report does.
func valueOf(in engine.Input) string {
	const longest = 200
	shown := report.New("", engine.Result{Failures: []engine.Failure{{Inputs: []engine.Input{in}}}}, 0).Failures[0].Inputs[0]
	text := strings.TrimPrefix(shown.Name+" = "+shown.Value, " = ")
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	return comment(text)
}

// script runs commands in the folder that Cupel ran in, with $here for the replay's and $out for a temporary one.
func (c Case) script(commands ...string) (string, error) {
	working, err := os.Getwd()
	if err == nil {
		working, err = filepath.EvalSymlinks(working)
	}
	root, _ := filepath.Abs(c.Root)
	if err = errors.Join(err, os.MkdirAll(root, 0o777)); err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	back, _ := filepath.Rel(root, working)
	return `#!/bin/sh
# Builds the replay and runs it. The exit status is 0 once the fault is mended.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd -P)
out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
cd "$here"/` + shellquote.Join(filepath.Join("..", back)) + "\n" + strings.Join(commands, "\n") + "\n", err
}

// byteString spells bytes as the inside of a string literal, with the given escape for each.
func byteString(bytes []byte, escape string) string {
	var text strings.Builder
	for _, b := range bytes {
		fmt.Fprintf(&text, escape, b)
	}
	return text.String()
}

var errTooLong = errors.New("an input is longer than 1 MiB")
