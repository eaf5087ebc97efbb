package auto

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/front/compiler"
	"cupel/internal/ir"
	"cupel/internal/report"
)

//go:embed arguments.rs
var arguments string

// Bounded labels the cover that a test reaches if it has a parameter of any length. It is what the
// test's verdict must be read with.
const (
	Bounded = "for slices and strings of up to 4 elements"
	longest = 4
)

// Crate is a library that has been compiled with all its functions.
type Crate struct {
	Name    string
	Modules []*ir.Module
	// Compile compiles a crate that depends on it, with rustc's errors as JSON.
	Compile func(source string) (*ir.Module, error)
}

type candidate struct {
	path   []string // below the crate
	hidden int      // how many of the modules in it have been found to be private
	*ir.Signature
}

// Rust returns a crate with a test of each function. What is public, and what can be made symbolic,
// is for rustc to say: each test is one line, and those that it refuses are taken out.
func Rust(crate Crate) (*ir.Module, []report.Skipped, error) {
	candidates, skipped := crate.candidates()
	for {
		source := arguments + fmt.Sprintf("const LONGEST: usize = %d;\nconst BOUNDED: &str = %q;\n", longest, Bounded)
		first := strings.Count(source, "\n") + 1
		for i, c := range candidates {
			source += c.test(i)
		}
		module, err := crate.Compile(source)
		refusal, refused := errors.AsType[*compiler.Error](err)
		if !refused {
			return module, sorted(skipped), err
		}
		reasons, kept := reasonsByLine(refusal.Diagnostics), candidates[:0]
		if len(reasons) == 0 || slices.ContainsFunc(reasons, func(r reason) bool { return r.line < first }) {
			return nil, nil, err
		}
		for i, c := range candidates {
			at := slices.IndexFunc(reasons, func(r reason) bool { return r.line == first+i })
			switch {
			case at < 0:
				kept = append(kept, c)
			case !reasons[at].private:
				skipped = append(skipped, report.Skipped{Name: strings.Join(c.exported(), "::"), Reason: reasons[at].text})
			case c.hidden < c.modules():
				c.hidden++ // an outer module may export it
				kept = append(kept, c)
			}
		}
		candidates = kept
	}
}

// modules counts those at the start of the path. A type's name has a capital.
func (c candidate) modules() int {
	if n := len(c.path) - 2; n >= 0 && c.path[n] != strings.ToLower(c.path[n]) {
		return n
	}
	return len(c.path) - 1
}

func (c candidate) exported() []string {
	return slices.Concat(c.path[:c.modules()-c.hidden], c.path[c.modules():])
}

func (c candidate) test(number int) string {
	var values []string
	for _, parameter := range c.Params {
		values = append(values, fmt.Sprintf("argument(%q)", cmp.Or(parameter.Name, "_")))
	}
	path := c.exported()
	call := fmt.Sprintf("subject::r#%s(%s)", strings.Join(path, "::r#"), strings.Join(values, ", "))
	if c.Result != nil && strings.HasPrefix(c.Result.Name, "{async_") {
		call = "cupel::block_on(" + call + ")"
	}
	return fmt.Sprintf("#[export_name = \"cupel test auto%d::%s\"] fn __cupel_%[1]d() { let _ = %[3]s; }\n", number, strings.Join(path, "::"), call)
}

func (crate Crate) candidates() (all []candidate, skipped []report.Skipped) {
	// An inherent method is crate::Type::f, <crate::Type>::f, or crate::module::<impl crate::Type>::f.
	method, plain := regexp.MustCompile(`^(?:.*<impl |<)([^<> ]+)>(::[^:]+)$`), regexp.MustCompile(`^[\pL\pN_:]+$`)
	files, compiled, seen := []string(nil), map[string]bool{}, map[string]bool{}
	for _, module := range crate.Modules {
		for _, s := range module.Symbols {
			if s.Func == nil {
				continue
			}
			name := method.ReplaceAllString(demangle.Filter(s.Name, demangle.MaxLength(12)), "$1$2")
			within, ours := strings.CutPrefix(name, crate.Name+"::")
			if !ours && name != s.Name {
				continue
			}
			f, err := s.Func()
			if err != nil || !report.IsOwn(f.Debug.Locate(0)[0]) {
				continue
			}
			at := f.Debug.Locate(0)[0]
			if !ours { // it has #[no_mangle]
				within = strings.TrimPrefix(at.Function, crate.Name+"::")
			}
			if !slices.Contains(files, at.Path()) {
				files = append(files, at.Path())
			}
			if plain.MatchString(within) && !strings.Contains(at.Function, "<") || method.MatchString(at.Function) {
				path := strings.Split(within, "::")
				compiled[at.Path()+" "+path[len(path)-1]] = true
				if signature := s.Signature(); signature != nil && !seen[within] && !strings.Contains(within, "__cupel_") {
					seen[within], all = true, append(all, candidate{path: path, Signature: signature})
				}
			}
		}
	}
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for _, match := range regexp.MustCompile(`(?m)^\s*pub (?:const |async |unsafe )*fn (?:r#)?(\w+)`).FindAllSubmatch(text, -1) {
			if name := string(match[1]); !compiled[file+" "+name] {
				skipped = append(skipped, report.Skipped{Name: name + " in " + report.Shorten(file), Reason: "it is generic, or is not in this build"})
			}
		}
	}
	return all, skipped
}

type reason struct {
	line    int
	text    string
	private bool
}

func reasonsByLine(diagnostics string) (reasons []reason) {
	for line := range strings.Lines(diagnostics) {
		var d struct {
			Level, Message string
			Code           struct{ Code string }
			Spans          []struct {
				Line    int  `json:"line_start"`
				Primary bool `json:"is_primary"`
			}
		}
		if json.Unmarshal([]byte(line), &d) != nil || d.Level != "error" {
			continue
		}
		text := map[string]string{"E0133": "it is unsafe, so it has a precondition", "E0282": "it is generic", "E0283": "it is generic"}[d.Code.Code]
		private := slices.Contains([]string{"E0423", "E0425", "E0433", "E0599", "E0603", "E0624"}, d.Code.Code)
		for _, span := range d.Spans {
			if span.Primary {
				reasons = append(reasons, reason{span.Line, cmp.Or(text, d.Message), private})
			}
		}
	}
	return reasons
}
