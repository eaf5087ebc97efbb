package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
)

var (
	languages     = map[string]string{".c": "C", ".cpp": "C++", ".rs": "Rust"}
	expectComment = regexp.MustCompile(`(?m)^// expect: (verified|failed)\b`)
	largeComment  = regexp.MustCompile(`(?m)^// large: -DSIZE=(\d+)`)
	rustSize      = regexp.MustCompile(`(?m)^(const SIZE: \w+ = )\d+;`)
)

// benchCase is a source file.
type benchCase struct {
	file, language, source, expect string
	largeSize                      string   // empty if the case has only one size
	cbmc                           *cbmcRow // nil unless the case is C
}

// cbmcRow is a row of cbmc.tsv.
type cbmcRow struct {
	flags  []string
	kissat bool // whether CBMC is faster with Kissat than with MiniSat
}

func readCases(folder string) ([]benchCase, error) {
	rows, err := readCBMCTable(filepath.Join(folder, "cbmc.tsv"))
	if err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var cases []benchCase
	for _, entry := range entries {
		name := entry.Name()
		c := benchCase{file: filepath.Join(folder, name), language: languages[filepath.Ext(name)], cbmc: rows[name]}
		if c.language == "" {
			continue
		}
		if c.language == "C" && c.cbmc == nil {
			return nil, fmt.Errorf("%s has no row in cbmc.tsv", c.file)
		}
		if err := c.readSource(); err != nil {
			return nil, err
		}
		cases = append(cases, c)
	}
	return cases, nil
}

func (c *benchCase) readSource() error {
	text, err := os.ReadFile(c.file)
	if err != nil {
		return err
	}
	c.source = string(text)
	expect := expectComment.FindStringSubmatch(c.source)
	if expect == nil {
		return fmt.Errorf("%s has no expect comment", c.file)
	}
	c.expect = expect[1]
	if large := largeComment.FindStringSubmatch(c.source); large != nil {
		c.largeSize = large[1]
	}
	return nil
}

func readCBMCTable(path string) (map[string]*cbmcRow, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(strings.NewReader(string(text)))
	table.Comma, table.FieldsPerRecord = '\t', 5
	records, err := table.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	rows := map[string]*cbmcRow{}
	for _, record := range records[min(1, len(records)):] {
		minisat, err1 := parseSeconds(record[3])
		kissat, err2 := parseSeconds(record[4])
		if err := errors.Join(err1, err2); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		rows[record[0]] = &cbmcRow{strings.Fields(record[2]), kissat < minisat}
	}
	return rows, nil
}

func parseSeconds(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, "timeout", "inf", 1), 64)
}

func (c benchCase) cbmcArguments(cbmc string) []string {
	args := append([]string{c.file}, c.cbmc.flags...)
	if c.cbmc.kissat {
		args = append(args, "--external-sat-solver", filepath.Join(filepath.Dir(cbmc), "kissat"))
	}
	return args
}

// largeArguments has cupel verify the case at its large size. No flag of rustc sets a constant, so
// a Rust case is copied into scratch with its SIZE replaced.
func (c benchCase) largeArguments(scratch string) ([]string, error) {
	if c.language != "Rust" {
		return []string{"verify", c.file, "--", "-DSIZE=" + c.largeSize}, nil
	}
	if !rustSize.MatchString(c.source) {
		return nil, fmt.Errorf("%s has no const SIZE", c.file)
	}
	resized := filepath.Join(scratch, filepath.Base(c.file))
	source := rustSize.ReplaceAllString(c.source, "${1}"+c.largeSize+";")
	return []string{"verify", resized}, os.WriteFile(resized, []byte(source), 0o600)
}
