package cli

import (
	_ "embed"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"cupel/internal/check"
	"cupel/internal/settings"
)

// explanations has a section for each kind: "== NAME", a paragraph, and an example that the tests verify.
//
//go:embed explain.txt
var explanations string

func newExplain() *cobra.Command {
	return &cobra.Command{
		Use:               "explain [KIND]",
		Short:             "Describe a kind of fault, with an example; or list the kinds",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: cobra.FixedCompletions(kindNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE: func(command *cobra.Command, args []string) error {
			var text strings.Builder
			if len(args) == 0 {
				for _, kind := range check.Kinds() {
					fmt.Fprintf(&text, "%-20s%s\n", kind, kind.Describe().Summary)
				}
			} else if kind, ok := check.Named(args[0]); ok {
				text.WriteString(explain(kind))
			} else {
				return fmt.Errorf("no kind of fault is named %q%s", args[0], settings.Suggestion(args[0], kindNames()))
			}
			_, err := io.WriteString(command.OutOrStdout(), text.String())
			return err
		},
	}
}

// explanationOf returns a kind's paragraph and its example, whose first line is the command that verifies it.
func explanationOf(kind check.Kind) (paragraph, example string) {
	_, section, _ := strings.Cut(explanations, "== "+kind.String()+"\n")
	section, _, _ = strings.Cut(section, "\n== ")
	paragraph, example, _ = strings.Cut(section, "\n\n")
	return paragraph, example
}

func explain(kind check.Kind) string {
	d := kind.Describe()
	paragraph, example := explanationOf(kind)
	text := fmt.Sprintf("%s: %s\n\n%s\n\n", d.Name, d.Summary, paragraph)
	for line := range strings.Lines(example) {
		text += strings.TrimRight("    "+line, " \n") + "\n"
	}
	if text += "\n"; d.Clause != "" {
		text += "In C this is undefined behaviour (C17 " + d.Clause + ").\n"
	}
	if check.Optional.Has(kind) {
		return text + fmt.Sprintf("It is looked for only with --check %s.\n", kind)
	}
	return text + fmt.Sprintf("With --no-check %s, %s.\n", kind, d.Disabled)
}
