package main

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
)

// configuration is how a batch is put to Cupel. No verdict may depend on it.
type configuration struct {
	clang        string // empty for Rust, as are the next two
	bits         int
	optimisation string // of the bitcode that Cupel is given; empty if it is given the source
	strategy     string // empty for the race
	without      string
	solver       string
	cores        int
	runs         int
}

const builtIn = "cadical"

func newConfiguration(random *rand.Rand, clangs []string, isRust bool) configuration {
	c := configuration{strategy: pick(random, "", "merging", "forking"), solver: builtIn, cores: 1, runs: 1}
	// The costly ones are rare, and never meet.
	switch random.IntN(32) {
	case 0, 1, 2:
		c.without = "no-rewriting"
	case 3, 4, 5:
		c.without = "no-algebra"
	case 6, 7:
		c.solver = "z3"
	case 8, 9:
		c.solver = "cvc5"
	case 10, 11:
		c.cores = 2
	case 12:
		c.runs = 2
	}
	if !isRust {
		c.bits, c.optimisation, c.clang = pick(random, 32, 64), pick(random, "", "", "", "", "-O0", "-O2"), pick(random, clangs...)
	}
	return c
}

// labels names each choice, for the tally.
func (c configuration) labels() []string {
	labels := []string{
		"strategy: " + cmp.Or(c.strategy, "race"), "parts: " + cmp.Or(c.without, "all"), "solver: " + c.solver,
		fmt.Sprint("cores: ", c.cores), fmt.Sprint("runs: ", c.runs),
	}
	if c.clang != "" {
		labels = append(labels, "compiler: "+c.clang, fmt.Sprint("bits: ", c.bits), "given: "+cmp.Or(c.optimisation, "source"))
	}
	return labels
}

// environment is for a run of so many tests, which share the cores.
func (c configuration) environment(tests int) []string {
	threads := 1
	if c.cores > 1 {
		threads = c.cores * tests
	}
	variables := []string{"CUPEL_CACHE=off", fmt.Sprint("GOMAXPROCS=", threads), "CUPEL_STRATEGY=" + strings.Trim(c.strategy+","+c.without, ",")}
	if c.clang != "" {
		variables = append(variables, "CUPEL_CLANG="+c.clang)
	}
	return variables
}
