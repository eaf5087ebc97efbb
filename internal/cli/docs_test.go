package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cupel/internal/check"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	namedSource = regexp.MustCompile(`^(?://|#) ([\w./]+\.\w+)\n`)
)

func readPage(t *testing.T, path string) string {
	text, err := os.ReadFile(filepath.Join(checkout, path))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// TestTheManualsExamples saves each block that starts with a comment naming a file, and runs each
// console block. In the output that a block shows, "..." stands for any text.
func TestTheManualsExamples(t *testing.T) {
	cacheHome := t.TempDir()
	pages, _ := fs.Glob(os.DirFS(checkout), "docs/*.md")
	if len(pages) == 0 {
		t.Fatal("there are no pages")
	}
	for _, page := range append(pages, "README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			runExamples(t, page, cacheHome)
		})
	}
}

func runExamples(t *testing.T, page, cacheHome string) {
	folder := t.TempDir()
	if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(checkout, "examples"))); err != nil {
		t.Fatal(err)
	}
	for _, block := range fencedBlock.FindAllStringSubmatch(readPage(t, page), -1) {
		if name := namedSource.FindStringSubmatch(block[2]); name != nil {
			path := filepath.Join(folder, name[1])
			if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(block[2]), 0o666)); err != nil {
				t.Fatal(err)
			}
		}
		if block[1] != "console" {
			continue
		}
		for _, session := range strings.Split(block[2], "$ ")[1:] {
			command, shown, _ := strings.Cut(session, "\n")
			got, _ := runProgram(t, folder, cacheHome, strings.Fields(command)[0], strings.Fields(command)[1:]...)
			pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, `(?s:.*)`)
			if !regexp.MustCompile("^" + pattern + "$").Match(got) {
				t.Errorf("%s: %s printed:\n%s\nbut the page shows:\n%s", page, command, got, shown)
			}
		}
	}
}

func TestTheManualListsEveryKind(t *testing.T) {
	page := readPage(t, "docs/checks.md")
	for _, kind := range check.Kinds() {
		row := regexp.MustCompile("(?m)^\\| `" + kind.String() + "` \\|.*\\| " + kind.Describe().Disabled + " \\|$")
		if !row.MatchString(page) {
			t.Errorf("no row matches %s", row)
		}
	}
}

func TestTheManualsLinksLeadSomewhere(t *testing.T) {
	pages, _ := fs.Glob(os.DirFS(checkout), "docs/*.md")
	for _, page := range append(pages, "README.md") {
		if page != "README.md" && !strings.Contains(readPage(t, "README.md"), "("+page+")") {
			t.Errorf("README.md does not list %s", page)
		}
		prose := fencedBlock.ReplaceAllString(readPage(t, page), "")
		for _, link := range regexp.MustCompile(`\]\(([\w./-]+\.\w+)(?:#([\w-]+))?\)`).FindAllStringSubmatch(prose, -1) {
			heading := regexp.MustCompile(`(?mi)^#+ ` + strings.ReplaceAll(link[2], "-", `\W+`))
			if !heading.MatchString(readPage(t, filepath.Join(filepath.Dir(page), link[1]))) && link[2] != "" {
				t.Errorf("%s: %s has no heading for #%s", page, link[1], link[2])
			}
		}
	}
}
