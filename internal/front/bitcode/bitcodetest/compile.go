// Package bitcodetest makes bitcode for tests, with the real compilers.
package bitcodetest

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Latest is the newest version of LLVM that the reader knows.
const Latest = "22"

// Versions are the oldest version of LLVM that the reader knows, one between, and the latest.
var Versions = []string{"14", "19", Latest}

// Run returns a tool's output. It skips the test if the tool is not installed.
func Run(t testing.TB, input []byte, tool string, args ...string) []byte {
	t.Helper()
	if _, err := exec.LookPath(tool); err != nil {
		t.Skip(err)
	}
	var messages bytes.Buffer
	command := exec.CommandContext(t.Context(), tool, args...)
	command.Stdin, command.Stderr = bytes.NewReader(input), &messages
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", command, err, &messages)
	}
	return output
}

// Clang compiles a file, or standard input if the flags say so.
func Clang(t testing.TB, version string, input []byte, flags string) []byte {
	t.Helper()
	return Run(t, input, "clang-"+version, strings.Fields("-c -emit-llvm -w -o - "+flags)...)
}

// Assemble turns textual IR into bitcode.
func Assemble(t testing.TB, version, text string) []byte {
	t.Helper()
	return Run(t, []byte(text), "llvm-as-"+version, "-o", "-")
}

// Rlib returns the path of one of the Rust toolchain's crates.
func Rlib(t testing.TB, crate string) string {
	t.Helper()
	folder := strings.TrimSpace(string(Run(t, nil, "rustc", "--print=target-libdir")))
	paths, err := filepath.Glob(filepath.Join(folder, "lib"+crate+"-*.rlib"))
	if err != nil || len(paths) == 0 {
		t.Fatalf("%s has no crate %s", folder, crate)
	}
	return paths[0]
}
