package mutants

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

const checkout = "../.."

// original is a verified case.
type original struct {
	path, source string
	flags        []string // for the compiler
	mutations    []Mutation

	before, after string // what the native build adds to the source

	tried    sync.Once
	unusable string // why native runs say nothing of it
}

func (o *original) isRust() bool      { return path.Ext(o.path) == ".rs" }
func (o *original) isC() bool         { return path.Ext(o.path) == ".c" }
func (o *original) hasThreads() bool  { return strings.Contains(o.path, "/threads/") }
func (o *original) hasContract() bool { return strings.Contains(o.path, "/contracts/") }

// command is one use of Cupel, and the cases for it.
type command struct {
	name     string
	args     []string
	perMille int // of all mutants
	takes    func(*original) bool
}

var commands = []command{
	{"c", []string{"verify"}, 580, func(o *original) bool { return o.isC() && !o.hasThreads() && !o.hasContract() }},
	{"cpp", []string{"verify"}, 60, func(o *original) bool { return !o.isC() && !o.isRust() && !o.hasThreads() && !o.hasContract() }},
	{"rust", []string{"verify"}, 100, func(o *original) bool { return o.isRust() && !o.hasThreads() && !o.hasContract() }},
	{"threads", []string{"verify"}, 115, (*original).hasThreads},
	{"prove", []string{"prove"}, 140, (*original).hasContract},
	// These are the cases that Why3 and z3 verify.
	{"why3", []string{"prove", "--via=why3", "--goal-timeout=1"}, 5, func(o *original) bool {
		return slices.Contains([]string{"array_maximum.c", "fill_prefix.c", "recursion.c"}, path.Base(o.path))
	}},
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// corpus returns the verified cases that are for this machine and for Cupel's own rules.
func corpus(t *testing.T) (all []*original) {
	harnesses := map[string]string{}
	for _, file := range must(txtar.ParseFile("testdata/harnesses.txt")).Files {
		harnesses[file.Name] = string(file.Data)
	}
	for _, folder := range []string{"testdata/cases", "bench/cases", "examples"} {
		err := fs.WalkDir(os.DirFS(checkout), folder, func(name string, _ fs.DirEntry, err error) error {
			if !slices.Contains([]string{".c", ".cpp", ".rs"}, path.Ext(name)) {
				return err
			}
			o := &original{path: name, source: string(must(os.ReadFile(path.Join(checkout, name))))}
			if flags := regexp.MustCompile(`// flags: (.*)`).FindStringSubmatch(o.source); flags != nil {
				if o.flags = strings.Fields(flags[1])[1:]; !strings.HasPrefix(flags[1], "-- ") {
					return nil
				}
			}
			if o.hasContract() {
				if o.after = harnesses[path.Base(name)]; o.after == "" {
					return nil
				} else if !o.isRust() {
					o.before, o.after = harnesses["clauses.h"], harnesses["inputs.h"]+o.after
				}
			}
			o.mutations = slices.DeleteFunc(Mutations(o.source), func(m Mutation) bool { return m.Retypes && o.hasContract() })
			if strings.Contains(o.source, "// expect: verified") {
				all = append(all, o)
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

type mutant struct {
	*original
	Mutation
}

func (m mutant) text() string   { return m.Apply(m.source) }
func (m mutant) String() string { return m.path + ", " + m.Describe(m.source) }

// mutantsOf lists a command's mutants, taking from each case in turn. A seed is a place in this list.
func (c command) mutantsOf(corpus []*original) (all []mutant) {
	for round, more := 0, true; more; round++ {
		more = false
		for _, o := range corpus {
			if c.takes(o) && round < len(o.mutations) {
				all, more = append(all, mutant{o, o.mutations[round]}), true
			}
		}
	}
	return all
}
