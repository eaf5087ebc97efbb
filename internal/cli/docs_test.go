package cli

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cupel/internal/check"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	namedSource = regexp.MustCompile(`^// ([\w.]+\.\w+)\n`)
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
	for _, page := range []string{"README.md", "docs/rust.md", "docs/writing-tests.md", "docs/command-line.md", "docs/models.md", "docs/cpp.md"} {
		folder, commands := t.TempDir(), 0
		if err := os.CopyFS(filepath.Join(folder, "examples"), os.DirFS(filepath.Join(checkout, "examples"))); err != nil {
			t.Fatal(err)
		}
		for _, block := range fencedBlock.FindAllStringSubmatch(readPage(t, page), -1) {
			if name := namedSource.FindStringSubmatch(block[2]); name != nil {
				if err := os.WriteFile(filepath.Join(folder, name[1]), []byte(block[2]), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			if block[1] != "console" {
				continue
			}
			for _, session := range strings.Split(block[2], "$ ")[1:] {
				commands++
				command, shown, _ := strings.Cut(session, "\n")
				got, _ := runProgram(t, folder, cacheHome, strings.Fields(command)[0], strings.Fields(command)[1:]...)
				pattern := strings.ReplaceAll(regexp.QuoteMeta(shown), `\.\.\.`, `(?s:.*)`)
				if !regexp.MustCompile("^" + pattern + "$").Match(got) {
					t.Errorf("%s: %s printed:\n%s\nbut the page shows:\n%s", page, command, got, shown)
				}
			}
		}
		if commands == 0 {
			t.Errorf("%s has no examples", page)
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
