package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/pflag"

	"cupel/internal/engine"
	"cupel/internal/files"
	"cupel/internal/svcomp"
)

// competition is the part of a command line that is about SV-COMP.
type competition struct {
	propertyFile, witnessFile string
	properties                []*svcomp.Property
	property                  *svcomp.Property // the one being verified
}

func (c *competition) declareCompetition(flags *pflag.FlagSet) {
	flags.StringVar(&c.propertyFile, "property", "", "check only the SV-COMP property in `FILE`")
	flags.StringVar(&c.witnessFile, "witness", "", "write a property's violation to `FILE`, as an SV-COMP witness")
}

// takeTask reads the properties, and puts a task's sources in the place of its definition.
func (v *verification) takeTask(warnings io.Writer) error {
	var paths []string
	if slices.ContainsFunc(v.files, svcomp.IsTask) {
		if len(v.files) > 1 {
			return errors.New("a task names its own sources; give it alone")
		}
		task, err := svcomp.ReadTask(v.files[0])
		if err != nil {
			return err
		}
		if len(task.Properties) == 0 && v.propertyFile == "" {
			return fmt.Errorf("%s has no property; give one with --property", v.files[0])
		}
		v.files, paths, v.rules.Narrow = task.Files, task.Properties, v.rules.Narrow || task.Narrow
	}
	if v.propertyFile != "" {
		paths = []string{v.propertyFile}
	}
	var unsupported []error
	for _, path := range paths {
		switch property, err := svcomp.ReadProperty(path); {
		case errors.Is(err, svcomp.ErrUnsupported):
			unsupported = append(unsupported, err)
		case err != nil:
			return err
		default:
			v.properties = append(v.properties, property)
		}
	}
	switch {
	case len(paths) > 0 && v.toolName != "":
		return errors.New("a property and --compat both choose the checks; give one")
	case len(paths) == 0 && v.witnessFile != "":
		return errors.New("--witness needs a task or --property")
	case len(v.properties) == 0:
		return errors.Join(unsupported...)
	}
	for _, err := range unsupported {
		conclude(warnings, fmt.Errorf("passing over %w", err))
	}
	return nil
}

// variants returns a verification for each property, as each compiles the sources in its own way.
func (v *verification) variants() (all []*verification) {
	for _, property := range v.properties {
		variant := *v
		variant.property = property
		property.Apply(&variant.rules)
		all = append(all, &variant)
	}
	if all == nil {
		return []*verification{v}
	}
	return all
}

// writeWitness keeps the witness of the last property that failed.
func (v *verification) writeWitness(result engine.Result) error {
	if v.witnessFile == "" || result.Verdict != engine.Failed {
		return nil
	}
	witness, err := v.property.Witness(result.Failures[0], v.files, version())
	if err != nil {
		return err
	}
	return files.Write(v.witnessFile, witness)
}
