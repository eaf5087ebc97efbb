package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// benchCase is a row of cbmc.tsv.
type benchCase struct {
	file, expect string
	cbmcFlags    []string
	kissat       bool // whether CBMC is faster with Kissat than with MiniSat
}

func readCases(folder string) ([]benchCase, error) {
	path := filepath.Join(folder, "cbmc.tsv")
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	table := csv.NewReader(strings.NewReader(string(text)))
	table.Comma, table.FieldsPerRecord = '\t', 5
	rows, err := table.ReadAll()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	var cases []benchCase
	for _, row := range rows[min(1, len(rows)):] {
		minisat, err1 := parseSeconds(row[3])
		kissat, err2 := parseSeconds(row[4])
		if err := errors.Join(err1, err2); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		cases = append(cases, benchCase{filepath.Join(folder, row[0]), row[1], strings.Fields(row[2]), kissat < minisat})
	}
	return cases, nil
}

func parseSeconds(text string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(text, "timeout", "inf", 1), 64)
}

func (c benchCase) cbmcArguments(cbmc string) []string {
	args := append([]string{c.file}, c.cbmcFlags...)
	if c.kissat {
		args = append(args, "--external-sat-solver", filepath.Join(filepath.Dir(cbmc), "kissat"))
	}
	return args
}
