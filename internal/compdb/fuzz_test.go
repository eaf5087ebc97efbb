package compdb

import (
	"strings"
	"testing"
)

func FuzzFlags(f *testing.F) {
	f.Add("-I inc -DX=1 -include a.h --sysroot=/s -std=c11 -Xclang -load -o a.o -target arm -fno-builtin-abs")
	f.Fuzz(func(t *testing.T, command string) {
		args := strings.Split(command, " ")
		if flags := meaningful(args, "/build"); len(flags) > 2*len(args) || len(flags) > 0 && !strings.HasPrefix(flags[0], "-") {
			t.Errorf("got %q", flags)
		}
	})
}
