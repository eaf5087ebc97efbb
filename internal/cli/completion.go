package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cupel/internal/solver"
)

// offerCompletions tells the shell the values that flags can have, when it asks.
func offerCompletions(command *cobra.Command, _ []string) (err error) {
	if command.Name() != cobra.ShellCompRequestCmd {
		return nil
	}
	kinds := kindNames()
	values := map[string][]string{"check": kinds, "no-check": kinds, "solver": solver.Names(), "compat": {"cbmc", "esbmc"}}
	for _, each := range command.Root().Commands() {
		each.Flags().VisitAll(func(f *pflag.Flag) {
			if placeholder, _ := pflag.UnquoteUsage(f); strings.HasSuffix(placeholder, "DIR") {
				err = errors.Join(err, each.MarkFlagDirname(f.Name))
			} else if list := values[f.Name]; list != nil {
				err = errors.Join(err, each.RegisterFlagCompletionFunc(f.Name, cobra.FixedCompletions(list, cobra.ShellCompDirectiveNoFileComp)))
			}
		})
	}
	return err
}
