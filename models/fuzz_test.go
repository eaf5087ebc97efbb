package models

import (
	"testing"

	"cupel/internal/fuzztest"
)

func FuzzCatalogue(f *testing.F) {
	for _, file := range embeddedFiles("*/e*.c*") {
		f.Add(file.text, "_ZNSt9exceptionD2Ev")
	}
	f.Fuzz(func(t *testing.T, text, symbol string) {
		fuzztest.Frugally(t, len(text)+len(symbol), func() {
			var c catalogue
			source := &Source{text: text}
			c.add(source)
			c.candidates(symbol)
			for _, name := range source.Offers {
				if len(c.candidates(name)) == 0 {
					t.Errorf("%q is offered, and not found", name)
				}
			}
		})
	})
}
