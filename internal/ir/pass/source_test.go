package pass_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"cupel/internal/cache"
	"cupel/internal/front/clang"
	"cupel/internal/ir"
)

// Each function of testdata/examples.c follows a comment that gives patterns which its listing
// must match (+) and must not (-).
var example = regexp.MustCompile(`(?m)((?:^// [+-] .*\n)+)^[^(]*?(\w+)\(`)

func TestExamples(t *testing.T) {
	path := filepath.Join("testdata", "examples.c")
	source, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("XDG_CACHE_HOME", t.TempDir())
	compiler, err := clang.Find(t.Context(), &cache.Cache{})
	if err != nil {
		t.Fatal(err)
	}
	unit, err := compiler.Compile(t.Context(), path, clang.Options{Include: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	patterns := map[string]string{}
	for _, match := range example.FindAllStringSubmatch(string(source), -1) {
		patterns[match[2]] = match[1]
	}
	for _, s := range unit.Module.Symbols {
		if s.Func != nil {
			t.Run(s.Name, func(t *testing.T) { checkListing(t, s, patterns[s.Name]) })
			delete(patterns, s.Name)
		}
	}
	if len(patterns) > 0 {
		t.Errorf("these examples were not compiled: %v", patterns)
	}
}

func checkListing(t *testing.T, s *ir.Symbol, patterns string) {
	f, err := s.Func()
	if err == nil {
		err = ir.Verify(f)
	}
	if err != nil || patterns == "" {
		t.Fatalf("error %v, patterns %q", err, patterns)
	}
	_, listing, _ := strings.Cut(f.String(), "\n")
	for line := range strings.Lines(patterns) {
		sign, pattern, _ := strings.Cut(strings.TrimSpace(strings.TrimPrefix(line, "//")), " ")
		if regexp.MustCompile("(?s)"+pattern).MatchString(listing) != (sign == "+") {
			t.Errorf("want %s %s in\n%s", sign, pattern, f)
		}
	}
}
