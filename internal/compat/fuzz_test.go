package compat

import "testing"

func FuzzUnwindSet(f *testing.F) {
	f.Add("f.0:5,g:1:3,c:@F@h#:2,3:0")
	f.Fuzz(func(t *testing.T, list string) {
		var b Bounds
		if b.addSet(list) == nil && len(b.ByFunction) == 0 {
			t.Error("a list was accepted that bounds nothing")
		}
	})
}
