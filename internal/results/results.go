// Package results spares proving a test again when nothing that its proof rested on has changed.
//
// The engine learns of a program only by asking the linker, so a proof is a function of Cupel's
// binary, the options, the entry point and the linker's answers. An entry holds the questions that
// a proof asked, and a digest of the answers, in which a function or variable counts by its
// contents. A later run asks the same questions of its own program, and takes the result only if
// the digest is the same. Nothing goes by a file's name or time, so headers, dependencies, compilers
// and models need no cases of their own.
//
// Only verified results are kept. Source positions count only if the result shows them or the
// options depend on them, and a variable's bytes only if the proof looked at them. So moving code
// invalidates little, though a constant such as __LINE__ is a part of its function.
//
// Whoever can write to the folder can forge an entry. Checksums guard only against damage.
package results

import (
	"encoding/hex"
	"path/filepath"
	"reflect"
	"slices"

	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// mostVersions is how many versions of one test are kept, for the branches that share a folder.
const mostVersions = 4

// Cache is safe for concurrent use, and any number of processes may share its folder.
type Cache struct {
	folder   folder
	contents contents
}

// Open returns the cache in a folder, which is made when it is first written to. If it cannot be,
// note is told why.
func Open(path string, note func(trouble error)) *Cache {
	return &Cache{folder: folder{filepath.Join(path, "results"), mostBytes, note}}
}

// Test is something to prove.
type Test struct {
	Program *link.Program
	Entry   *ir.Symbol
	Options engine.Options
	// Rules is the data that Options.Bound and Options.Waived go by, besides positions.
	Rules any
}

// Prover must know of the program only through the Program and the Options that it is given.
type Prover func(*link.Program, engine.Options) (engine.Result, error)

// version is one proof of a test.
type version struct {
	Positions bool
	Questions []question
	Digest    []byte
	Result    engine.Result
}

// Verify returns an earlier result that still holds, or else proves the test.
func (c *Cache) Verify(t Test, prove Prover) (engine.Result, error) {
	name, cacheable := t.name()
	if !cacheable {
		return prove(t.Program, t.Options)
	}
	versions := c.folder.read(name)
	for _, v := range versions {
		if c.holds(t, v) {
			c.folder.touch(name)
			return v.Result, nil
		}
	}
	var heard recorder
	result, err := prove(t.Program.Observed(&heard), heard.listenTo(t.Options))
	if err != nil || result.Verdict != engine.Verified || heard.inspected.Load() {
		return result, err
	}
	o := t.Options
	v := version{Positions: mayShowPositions(result) || o.Watch.Own != nil || o.Bound != nil || o.Waived != nil, Result: result}
	v.Result.Stats = engine.Stats{Cached: true}
	if v.Questions, v.Digest = c.newTranscript(t, v.Positions).of(heard.answers()); v.Digest != nil {
		c.folder.write(name, append([]version{v}, versions[:min(len(versions), mostVersions-1)]...))
	}
	return result, nil
}

// name digests what is known before the proof. A function among the options that is not accounted
// for could make the proof depend on anything.
func (t Test) name() (name string, cacheable bool) {
	binary, err := Binary()
	o := t.Options
	if o.Contracts != nil {
		return "", false // they lead to code by ways other than the linker
	}
	given := []bool{o.Bodiless != nil, o.Bound != nil, o.Waived != nil, o.Watch.Own != nil}
	o.Bodiless, o.Bound, o.Waived, o.Watch, o.Cores = nil, nil, nil, engine.Watch{}, 0
	e := newEncoder()
	e.add([]any{binary, o, given, t.Rules, t.Program.Target, t.Entry.Name, filepath.Base(t.Entry.Module.Name)})
	return hex.EncodeToString(e.sum()), err == nil && !e.opaque && len(e.references) == 0
}

// holds stops at the first answer that differs, so it asks nothing that a proof would not.
func (c *Cache) holds(t Test, v version) bool {
	transcript := c.newTranscript(t, v.Positions)
	for _, q := range v.Questions {
		if a, ok := transcript.ask(q); !ok || transcript.add(a) != q {
			return false
		}
	}
	digest := transcript.digest()
	return digest != nil && slices.Equal(digest, v.Digest) && v.Result.Verdict == engine.Verified
}

// mayShowPositions takes it that any part of a result does, but those that are known not to.
func mayShowPositions(result engine.Result) bool {
	result.Verdict, result.Stats, result.Returned = 0, engine.Stats{}, engine.Returned{}
	return !reflect.ValueOf(result).IsZero()
}

// Fingerprint digests every definition of the modules, wherever it is in its source.
func Fingerprint(modules []*ir.Module) string {
	var all contents
	e := newEncoder()
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.IsDefined() {
				e.add([]any{all.of(s, false).digest, initialBytes(s)})
			}
		}
	}
	return hex.EncodeToString(e.sum())
}
