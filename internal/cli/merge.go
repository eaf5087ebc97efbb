package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"cupel/internal/engine"
	"cupel/internal/files"
	"cupel/internal/report"
	"cupel/internal/shard"
)

func newMerge() *cobra.Command {
	var to exports
	var asJSON bool
	command := &cobra.Command{
		Use:   "merge [flags] SHARD.json...",
		Short: "Join the JSON reports of a run's shards into one report and one verdict",
		Long: "Join the JSON reports of a run's shards into one report and one verdict.\n\n" +
			"The exit status is that of the whole run, or 2 if a shard is missing, repeated or of another run.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			run, err := mergeShards(paths)
			if err != nil {
				return err
			}
			if run.Coverage == nil && to.lcov != "" {
				return fmt.Errorf("--lcov: the shards hold no coverage; run them with --coverage")
			}
			if err := to.prepareExports(); err != nil {
				return err
			}
			if !asJSON {
				if err := writeTests(command.OutOrStdout(), run); err != nil {
					return err
				}
			}
			return to.publish(run, asJSON, true, command.OutOrStdout())
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "write the report as JSON")
	to.declareExports(command.Flags())
	return command
}

func writeTests(w io.Writer, run report.Run) error {
	style := report.Style{Colour: wantsColour()}
	for _, t := range run.Tests {
		if _, err := io.WriteString(w, style.Test(t)); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, style.Summary(run))
	return err
}

func mergeShards(paths []string) (whole report.Run, err error) {
	var parts []shard.Part[report.Test]
	for _, path := range paths {
		run, err := readShard(path)
		if err != nil {
			return whole, err
		}
		parts = append(parts, shard.Part[report.Test]{File: path, Shard: *run.Shard, Results: run.Tests})
		if whole.CompileSeconds = max(whole.CompileSeconds, run.CompileSeconds); run.Coverage != nil {
			whole.Coverage = whole.Coverage.With(run.Coverage)
		}
		whole.Skipped = run.Skipped
	}
	whole.Tests, err = shard.Join(parts)
	return whole, err
}

func readShard(path string) (report.Run, error) {
	var run report.Run
	data, err := files.ReadText(path)
	if err != nil {
		return run, err
	}
	if err := json.Unmarshal(data, &run); err != nil {
		return run, fmt.Errorf("%s is not a whole report; did its shard finish? (%w)", path, err)
	}
	if run.Shard == nil {
		run.Shard = new(shard.Shard)
	}
	for _, t := range run.Tests {
		if !slices.Contains([]string{engine.Verified.String(), engine.Failed.String(), engine.Inconclusive.String()}, t.Verdict) {
			return run, fmt.Errorf("%s: the test %q has no verdict", path, t.Name)
		}
	}
	return run, nil
}
