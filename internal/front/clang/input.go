package clang

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cupel/internal/cache"
	"cupel/internal/files"
	"cupel/internal/front/compiler"
)

// input is a source as clang is given it: by its name, or as text on standard input.
type input struct {
	operand []string
	text    []byte
	whole   bool // the text includes nothing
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
		text, err := files.ReadText(path)
		text = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*(line[ \t]+)?[0-9][^\r\n]*`).ReplaceAll(text, nil)
		return input{operand: append(again, "-iquote", filepath.Dir(path), "-"), text: fmt.Appendf(nil, "#line 1 %q\n%s", path, text)}, err
	case preprocessed && options.Prelude != "":
		return input{operand: append(again, compiler.Operand(path))}, nil
	default:
		return input{operand: []string{compiler.Operand(path)}}, nil
	}
}

// rewrittenInput gives clang what the rewriter made of a source.
func rewrittenInput(path string, text []byte) input {
	return input{[]string{"-x", map[bool]string{false: "cpp-output", true: "c++-cpp-output"}[IsCXX(path)], "-"}, text, true}
}

// withoutMacros drops the definitions that preprocessing has used up, so that they are in no cache key.
func withoutMacros(flags []string) (rest []string) {
	for i := 0; i < len(flags); i++ {
		if flags[i] == "-D" {
			i++
		} else if !strings.HasPrefix(flags[i], "-D") {
			rest = append(rest, flags[i])
		}
	}
	return rest
}

// run runs clang. What it makes of a whole text is cached, since the proofs of a project share
// most of their sources.
func (c *Compiler) run(ctx context.Context, path string, in input, args []string) (compiler.Output, error) {
	if !in.whole {
		return compiler.Run(ctx, c.Path, path, in.text, args...)
	}
	folder, err := os.Getwd() // debug information holds it
	if err != nil {
		return compiler.Output{}, err
	}
	digest := sha256.Sum256(in.text)
	key := cache.Key(slices.Concat(args, []string{c.Identity, folder, string(digest[:])})...)
	entry, err := c.store.Read("units/"+key, func() ([]byte, error) {
		out, err := compiler.Run(ctx, c.Path, path, in.text, args...)
		return slices.Concat([]byte(strings.ReplaceAll(out.Diagnostics, "\x00", "")), []byte{0}, out.Data), err
	})
	diagnostics, data, _ := bytes.Cut(entry, []byte{0})
	return compiler.Output{Data: data, Diagnostics: string(diagnostics)}, err
}
