package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"

	"github.com/spf13/cobra"

	"cupel/internal/engine"
	"cupel/internal/files"
	"cupel/internal/front/compiler"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
	"cupel/internal/proof/equivalence"
	"cupel/internal/report"
)

// validation is one use of the validate command.
type validation struct {
	limits
	abi         string
	options     equivalence.Options
	json, stats bool
}

func newValidate() *cobra.Command {
	var v validation
	command := &cobra.Command{
		Use:   "validate [flags] MODULE.wasm CODE.o",
		Short: "Prove that Thumb-2 code does what the WebAssembly module it came from says",
		Long: "Prove that Thumb-2 code does what the WebAssembly module it came from says, or show an input on which it does not.\n\n" +
			"The module may be a .wat file, and the code an ELF object or a linked image.\n" +
			"The exit status is 0 if verified, 1 if failed, 2 for bad input and 3 if inconclusive.",
		RunE: func(command *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("validate takes two files, a module and its code; see cupel validate --help")
			}
			if err := v.validateLimits(); err != nil {
				return err
			}
			return v.run(v.forCompilers(command.Context()), args[0], args[1], command.OutOrStdout())
		},
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&v.abi, "abi", "synth", "the code follows the ABI `NAME`: synth, wasm2c or a JSON file")
	flags.StringArrayVar(&v.options.Only, "function", nil, "validate only the function `NAME`; may be repeated")
	flags.BoolVar(&v.options.AssumeInBounds, "assume-in-bounds", false, "assume that no access is out of bounds, for code built without bounds checks")
	v.declare(flags)
	flags.BoolVar(&v.json, "json", false, "write the report as JSON")
	flags.BoolVar(&v.stats, "stats", false, "say how long each function took, and how it was proved")
	return command
}

func (v *validation) run(ctx context.Context, modulePath, codePath string, w io.Writer) error {
	abi, err := equivalence.LoadABI(v.abi)
	if err != nil {
		return fmt.Errorf("--abi: %w", err)
	}
	module, err := readModule(ctx, modulePath)
	if err != nil {
		return err
	}
	code, err := files.ReadRegular(codePath)
	if err != nil {
		return err
	}
	image, err := thumb.Read(code)
	if err != nil {
		return fmt.Errorf("%s is not usable Arm code: %w", codePath, err)
	}
	pair, err := equivalence.NewPair(module, image, abi, v.options)
	if err != nil {
		return fmt.Errorf("%s does not match %s: %w", codePath, modulePath, err)
	}

	verdicts := pair.Validate(ctx, v.limit)
	overall := gravest(verdicts, func(f equivalence.Verdict) string { return f.Verdict.String() })
	account := report.NewValidation(verdicts, overall)
	if v.json {
		err = account.JSON(w)
	} else {
		_, err = io.WriteString(w, report.Style{Stats: v.stats, Colour: wantsColour()}.Validation(account))
	}
	if err != nil {
		return err
	}
	return statusOf(overall)
}

func (v *validation) limit(ctx context.Context, proof func(context.Context) equivalence.Verdict) equivalence.Verdict {
	verdict, gap := within(ctx, &v.limits, proof)
	if gap != nil {
		verdict.Gaps = []engine.Gap{*gap}
	}
	return verdict
}

func readModule(ctx context.Context, path string) (*wasm.Module, error) {
	data, err := files.ReadRegular(path)
	if err == nil && filepath.Ext(path) == ".wat" {
		data, err = assembleText(ctx, path)
	}
	if err != nil {
		return nil, err
	}
	module, err := wasm.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s is not a valid WebAssembly module: %w", path, err)
	}
	return module, nil
}

func assembleText(ctx context.Context, path string) ([]byte, error) {
	text, err := files.ReadText(path)
	if err != nil {
		return nil, err
	}
	out, err := compiler.Run(ctx, "wat2wasm", path, text, "-", "--output=-")
	if errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%s is text, which needs wat2wasm: install wabt, or give the binary module", path)
	}
	return out.Data, err
}
