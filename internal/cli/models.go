package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"cupel/internal/report"
	"cupel/models"
)

func declareModelFolders(flags *pflag.FlagSet, folders *[]string) {
	flags.StringArrayVar(folders, "models", nil, "use the models in `DIR` before Cupel's own; may be repeated")
}

func newModels() *cobra.Command {
	var folders []string
	command := &cobra.Command{
		Use:   "models [flags] [TEXT]",
		Short: "List the library functions that are modelled, or those whose names contain the text",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			sources, err := models.Sources(folders)
			if err != nil {
				return err
			}
			wanted := strings.Join(args, "")
			listing := listModels(sources, wanted)
			if listing == "" {
				return fmt.Errorf("no model's name contains %q; define the function, or add a folder with --models", wanted)
			}
			_, err = io.WriteString(command.OutOrStdout(), listing)
			return err
		},
	}
	declareModelFolders(command.Flags(), &folders)
	return command
}

func listModels(sources []*models.Source, wanted string) string {
	const width = 100
	var out strings.Builder
	for _, source := range sources {
		names := slices.DeleteFunc(slices.Clone(source.Offers), func(name string) bool {
			return !strings.Contains(name, wanted) || strings.HasPrefix(name, "__cupel_")
		})
		if len(names) == 0 {
			continue
		}
		out.WriteString(report.Escape(source.Name) + "\n")
		line := " "
		for _, name := range names {
			if len(line)+len(name) > width {
				out.WriteString(line + "\n")
				line = " "
			}
			line += " " + report.Escape(name) + ","
		}
		out.WriteString(strings.TrimSuffix(line, ",") + "\n")
	}
	return out.String()
}

// showModelProgress keeps a log free of the builds that are over at once.
func showModelProgress(files []string, slow bool) {
	if slow || isatty.IsTerminal(os.Stderr.Fd()) {
		fmt.Fprintln(os.Stderr, "cupel: building models, once:", report.Escape(strings.Join(files, ", ")))
	}
}
