package svcomp

import (
	"testing"

	"cupel/internal/compat"
	"cupel/internal/fuzztest"
)

func FuzzProperty(f *testing.F) {
	f.Add("CHECK( init(main()), LTL(G ! call(reach_error())) )\n")
	f.Add("CHECK( init(main()), LTL(G valid-free) )\r\nCHECK( init(main()), LTL(G valid-deref) )\r\nCHECK( init(main()), LTL(G valid-memtrack) )")
	f.Fuzz(func(t *testing.T, text string) {
		fuzztest.Frugally(t, len(text), func() {
			if p, err := parseProperty(text); err == nil {
				if p.Apply(new(compat.Rules)); len(p.violations) == 0 {
					t.Error("a property checks nothing")
				}
			}
		})
	})
}
