package models

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ianlancetaylor/demangle"

	"cupel/internal/files"
	"cupel/internal/front/clang"
)

// Source is one file of models.
type Source struct {
	Name   string
	Offers []string // C symbols, and the C++ classes and functions whose symbols it may define

	text   string
	hosted bool   // it sees the system's headers
	folder string // the user's, if it is theirs
}

// catalogue says which files to look in for a name.
type catalogue struct {
	sources []*Source
	offers  map[string][]*Source
	aliases map[string]string
}

var builtIn = sync.OnceValue(func() *catalogue {
	c := new(catalogue)
	for _, f := range embeddedFiles("*/*.c*") {
		c.add(&Source{Name: f.name, text: f.text, hosted: strings.HasPrefix(f.name, "libstdcxx/")})
	}
	return c
})

// Sources lists the files in the user's folders, and then Cupel's own.
func Sources(folders []string) ([]*Source, error) {
	own, err := readFolders(folders)
	if err != nil {
		return nil, err
	}
	return slices.Concat(own.sources, builtIn().sources), nil
}

func readFolders(folders []string) (*catalogue, error) {
	c := new(catalogue)
	for _, folder := range folders {
		if err := c.addFolder(folder); err != nil {
			return nil, fmt.Errorf("--models: %w", err)
		}
	}
	return c, nil
}

func (c *catalogue) addFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	var found []*Source
	for _, entry := range entries {
		name := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || !clang.IsC(name) && !clang.IsCXX(name) {
			continue
		}
		text, err := files.ReadText(name)
		if err != nil {
			return err
		}
		source := &Source{Name: name, text: string(text), hosted: true, folder: folder}
		c.add(source)
		found = append(found, source)
	}
	if !slices.ContainsFunc(found, func(s *Source) bool { return len(s.Offers) > 0 }) {
		return fmt.Errorf("%s offers no model: start the first line of a definition in a .c or .cpp file with MODEL", folder)
	}
	return nil
}

// add reads the lines that start with the macros that cupel_model.h describes.
func (c *catalogue) add(source *Source) {
	if c.offers == nil {
		c.offers, c.aliases = map[string][]*Source{}, map[string]string{}
	}
	for _, offer := range strings.Split("\n"+source.text, "\nMODEL")[1:] {
		end := strings.IndexAny(offer, "(=[;")
		if end < 0 {
			continue
		}
		head := strings.TrimSpace(offer[:end])
		switch head {
		case "_LIST":
			source.Offers = append(source.Offers, listed(offer[end+1:])...)
		case "_REAL":
			name := listed(offer[end+1:])[0]
			source.Offers = append(source.Offers, name, name+"f", name+"l")
		case "_ALIAS":
			names := listed(offer[end+1:])
			for _, alias := range names[1:] {
				c.aliases[alias], source.Offers = names[0], append(source.Offers, alias)
			}
		default:
			source.Offers = append(source.Offers, head[strings.LastIndexAny(head, " *")+1:])
		}
	}
	for _, name := range source.Offers {
		c.offers[name] = append(c.offers[name], source)
	}
	c.sources = append(c.sources, source)
}

// listed returns a macro's arguments, up to the first parenthesis.
func listed(text string) []string {
	text, _, _ = strings.Cut(text, ")")
	names := strings.Split(text, ",")
	for i := range names {
		names[i] = strings.TrimSpace(names[i])
	}
	return names
}

// fundamentalInfo matches the type information of int, const char* and the like.
var fundamentalInfo = regexp.MustCompile(`^_ZT[IS](PK?)?(D?[a-z]|u9__ieee128)$`)

func isMangled(symbol string) bool { return strings.HasPrefix(symbol, "_Z") }

// candidates returns the files that may define a symbol, the most particular first.
func (c *catalogue) candidates(symbol string) []*Source {
	found := c.offers[symbol]
	if found != nil || len(c.offers) == 0 || !isMangled(symbol) {
		return found
	}
	name := demangle.Filter(symbol, demangle.NoParams, demangle.NoTemplateParams, demangle.NoRust, demangle.MaxLength(12))
	for _, introduction := range []string{" for ", " to "} { // "vtable for", "virtual thunk to"
		if _, subject, ok := strings.Cut(name, introduction); ok {
			name = subject
		}
	}
	if fundamentalInfo.MatchString(symbol) {
		name = "fundamental types"
	}
	name, _, _ = strings.Cut(strings.ReplaceAll(name, "::__cxx11", ""), "[")
	for {
		found = append(found, c.offers[name]...)
		scope := strings.LastIndex(name, "::")
		if scope < 0 {
			return found
		}
		name = name[:scope]
	}
}

// Offers reports whether Cupel has a model of a function or variable.
func Offers(name string) bool { return len(builtIn().candidates(name)) > 0 }
