package clang

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"

	"cupel/internal/front/compiler"
)

// input is a source as clang is given it: by its name, or as text on standard input.
type input struct {
	operand []string
	text    []byte
}

func inputOf(path string, options Options) (input, error) {
	language := map[bool]string{false: "c", true: "c++"}[IsCXX(path)]
	// A source that is already preprocessed must be so again to get a prelude.
	again := []string{"-x", language}
	preprocessed := filepath.Ext(path) == ".i" || filepath.Ext(path) == ".ii"
	if preprocessed {
		again = append(again, "-Ulinux", "-Uunix", "-Ui386")
	}
	switch {
	case options.PhysicalLines:
		text, err := os.ReadFile(path)
		text = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(line[ \t]+)?[0-9].*`).ReplaceAll(text, nil)
		return input{append(again, "-iquote", filepath.Dir(path), "-"), fmt.Appendf(nil, "#line 1 %q\n%s", path, text)}, err
	case preprocessed && options.Prelude != "":
		return input{operand: append(again, compiler.Operand(path))}, nil
	default:
		return input{operand: []string{compiler.Operand(path)}}, nil
	}
}

// rewrittenInput gives clang what the rewriter made of a source.
func rewrittenInput(path string, text []byte) input {
	return input{[]string{"-x", map[bool]string{false: "cpp-output", true: "c++-cpp-output"}[IsCXX(path)], "-"}, text}
}
