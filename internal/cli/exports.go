package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/pflag"

	"cupel/internal/files"
	"cupel/internal/report"
	"cupel/internal/report/export"
)

// exports is the part of a command line that names the files to write a report to.
type exports struct{ page, junit, sarif, lcov string }

func (e *exports) declareExports(flags *pflag.FlagSet) {
	flags.StringVar(&e.page, "report", "", "write the report as one web page, `DIR`/index.html")
	flags.StringVar(&e.junit, "junit", "", "write the verdicts to `FILE` as JUnit XML")
	flags.StringVar(&e.sarif, "sarif", "", "write the faults to `FILE` as SARIF")
	flags.StringVar(&e.lcov, "lcov", "", "write the coverage to `FILE` as LCOV")
}

func (e *exports) eachExport(do func(path string, write func(report.Run) ([]byte, error)) error) (err error) {
	for _, form := range []struct {
		flag, given, file string
		write             func(report.Run) ([]byte, error)
	}{
		{"report", e.page, "index.html", export.HTML},
		{"junit", e.junit, "", export.JUnit},
		{"sarif", e.sarif, "", export.SARIF},
		{"lcov", e.lcov, "", export.LCOV},
	} {
		if form.given == "" {
			continue
		}
		if failure := do(filepath.Join(form.given, form.file), form.write); failure != nil {
			err = errors.Join(err, fmt.Errorf("--%s: %w", form.flag, failure))
		}
	}
	return err
}

// prepareExports finds a bad path before the work is done. A source's name is most likely a slip,
// in which the flag has taken the next word.
func (e *exports) prepareExports() error {
	return e.eachExport(func(path string, _ func(report.Run) ([]byte, error)) error {
		if isCFamily(path) || isRust(path) || isTextIR(path) || isBitcode(path) {
			return fmt.Errorf("%s has the name of a source file; name the file to write", path)
		}
		return os.MkdirAll(filepath.Dir(path), 0o777)
	})
}

// publish writes all but the text about each test, and returns the exit status.
func (e *exports) publish(run report.Run, asJSON, showCoverage bool, w io.Writer) (err error) {
	verdict := overall(run.Tests)
	if run.Verdict, run.Tests = verdict.String(), append([]report.Test{}, run.Tests...); asJSON {
		err = run.JSON(w)
	} else if showCoverage {
		_, err = io.WriteString(w, report.Style{Colour: wantsColour()}.Coverage(run.Coverage))
	}
	err = errors.Join(err, e.eachExport(func(path string, write func(report.Run) ([]byte, error)) error {
		data, err := write(run)
		if err != nil {
			return err
		}
		return files.Write(path, data)
	}))
	if err != nil {
		return err
	}
	return statusOf(verdict)
}
