package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"cupel/internal/cache"
	"cupel/internal/ir"
)

func newIR(store *cache.Cache) *cobra.Command {
	var sources sources
	command := &cobra.Command{
		Use:   "ir [flags] FILE... [-- COMPILER FLAGS]",
		Short: "Print the files' functions as the engine sees them",
		RunE: func(command *cobra.Command, args []string) error {
			if err := sources.take(command, args); err != nil {
				return err
			}
			sources.settleChecks()
			built, err := sources.build(command.Context(), store)
			if err != nil {
				return err
			}
			if built.contracts != nil {
				return built.contracts.Print(command.OutOrStdout(), built.modules)
			}
			return printFunctions(command.OutOrStdout(), built.modules)
		},
	}
	sources.declare(command.Flags())
	command.Flags().BoolVar(&sources.rules.Contracts, "contracts", false, "print the contracts too, as prove sees them")
	return command
}

func printFunctions(w io.Writer, modules []*ir.Module) error {
	for _, module := range modules {
		for _, symbol := range module.Symbols {
			if symbol.Func == nil {
				continue
			}
			fn, err := symbol.Func()
			if err != nil {
				return err
			}
			if _, err := fmt.Fprintln(w, fn); err != nil {
				return err
			}
		}
	}
	return nil
}
