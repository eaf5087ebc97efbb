package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
	"cupel/internal/front/rustc"
	"cupel/internal/report"
	"cupel/internal/solver"
)

func newDoctor(store *cache.Cache) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say what is installed, what is missing, and how to get it",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			return doctor(command.Context(), store, command.OutOrStdout())
		},
	}
}

func doctor(ctx context.Context, store *cache.Cache, w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name, need, found string, err error) {
		status := "ok"
		if err != nil {
			status, found = "missing", strings.ReplaceAll(err.Error(), "\n", " ")
		}
		_, _ = fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", name, status, need, report.Escape(found))
	}

	cc, noClang := clang.Find(ctx, store)
	if noClang != nil {
		row("clang", "required", "", noClang)
	} else {
		row("clang", "required", fmt.Sprintf("version %d, %s", cc.Version, cc.Path), nil)
		row("C headers", "for C", "found", findHeader(ctx, cc, "c", "stdlib.h", "libc6-dev"))
		row("C++ headers", "for C++", "found", findHeader(ctx, cc, "c++", "cstdlib", "g++"))
	}
	version, err := rustVersion(ctx)
	row("rustc", "for Rust", version, err)
	for _, name := range solver.Names() {
		row(name, "for --solver", "found", solver.Available(name))
	}
	for _, tool := range [][3]string{{"why3", "for --via why3", "why3"}, {"wat2wasm", "for .wat files", "wabt"}} {
		path, err := exec.LookPath(tool[0])
		if err != nil {
			err = errors.New("it is not on the PATH; apt-get install " + tool[2])
		}
		row(tool[0], tool[1], path, err)
	}

	if err := table.Flush(); err != nil || noClang == nil {
		return err
	}
	return exitStatus(exitBadInput)
}

func findHeader(ctx context.Context, cc *clang.Compiler, language, header, debianPackage string) error {
	if _, err := compiler.Run(ctx, cc.Path, header, []byte("#include <"+header+">"), "-fsyntax-only", "-x"+language, "-"); err != nil {
		return errors.New("clang cannot include <" + header + ">; apt-get install " + debianPackage + ", or xcode-select --install")
	}
	return nil
}

func rustVersion(ctx context.Context) (string, error) {
	rc, err := rustc.Find()
	if err != nil {
		return "", err
	}
	return rc.Version(ctx)
}
