package rewrite

import (
	"strings"
	"testing"

	"cupel/internal/fuzztest"
)

func FuzzRewrite(f *testing.F) {
	const cases = "../../../testdata/cases/"
	for _, text := range fuzztest.Files(f, cases+"compat/*.c", cases+"contracts/*.c", cases+"contracts/*.cpp") {
		f.Add(string(text), true, strings.Contains(string(text), "::"))
	}
	f.Fuzz(func(t *testing.T, text string, contracts, cxx bool) {
		fuzztest.Frugally(t, len(text), func() {
			options := Options{ErrorLabels: []string{"ERROR"}, Contracts: contracts, CXX: cxx, Read: func(string) string { return text }}
			if got, err := Rewrite("# 1 \"/a.c\"\n"+text, options); err == nil && len(got.Text) == 0 {
				t.Error("there is neither text nor an error")
			}
		})
	})
}
