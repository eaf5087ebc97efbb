package main

import (
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"text/template"
	"time"

	"cupel/soak/generate"
)

// turns gives each generator its share of the batches, and the cheap ones the most.
var turns = []*generate.Generator{
	generate.Arithmetic, generate.Heap, generate.Csmith, generate.Floats, generate.Library, generate.Mixed, generate.Rust,
	generate.Language, generate.Classes, generate.Arithmetic, generate.Csmith, generate.Heap, generate.Calls,
}

func generatorOf(batch int) *generate.Generator { return turns[batch%len(turns)] }

// batch is programs of one generator that share a file and a configuration.
type batch struct {
	*generate.Generator
	configuration
	Programs []*program

	number int
	folder string        // for its files
	cost   time.Duration // the CPU time of its commands
}

// program is a function, its inputs, and what is known and asked of it.
type program struct {
	Name, Text string
	X, Y       axis
	truth
	Questions []question

	random *rand.Rand
}

// newBatch returns the first size programs of a batch.
func newBatch(ctx context.Context, number, size int, clangs []string) (*batch, error) {
	b := &batch{Generator: generatorOf(number), number: number}
	b.configuration = newConfiguration(rand.New(rand.NewPCG(uint64(number), 0)), clangs, b.isRust())
	if b.Generator == generate.Calls || b.strategy == "forking" && number%2 == 0 {
		b.strategy = "forking,summaries"
	}
	if b.solver != builtIn {
		size = (size + 4) / 5 // the others take many times as long
	}
	for i := range size {
		p := &program{Name: fmt.Sprintf("p%d_%d", number, i), random: rand.New(rand.NewPCG(uint64(number), uint64(i+1)))}
		p.X, p.Y = newAxis(p.random), newAxis(p.random)
		var err error
		if p.Text, err = b.Program(ctx, p.random, p.Name); err != nil {
			return nil, err
		}
		b.Programs = append(b.Programs, p)
	}
	return b, nil
}

func (b *batch) isRust() bool { return b.Extension == ".rs" }

//go:embed harness
var harnesses embed.FS

var cHarness, rustHarness = harness("c.tmpl"), harness("rust.tmpl")

func harness(name string) *template.Template {
	list := func(numbers any) string {
		return strings.ReplaceAll(strings.Trim(fmt.Sprintf("%#x", numbers), "[]"), " ", ", ")
	}
	return template.Must(template.New(name).Funcs(template.FuncMap{"list": list}).ParseFS(harnesses, "harness/"+name))
}

// write saves the programs in their "native" or their "symbolic" harness, and returns the file's name.
func (b *batch) write(kind, name string) (string, error) {
	harness := cHarness
	if b.isRust() {
		harness = rustHarness
	}
	var text strings.Builder
	if err := harness.ExecuteTemplate(&text, kind, b); err != nil {
		return "", err
	}
	return name + b.Extension, os.WriteFile(filepath.Join(b.folder, name+b.Extension), []byte(text.String()), 0o666)
}
