package llvm

import (
	"fmt"
	"strings"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
)

func TestWhatIsTooDeepIsRefused(t *testing.T) {
	nestedTypes := func(depth int) string {
		text := "%t0 = type { i8 }\n"
		for i := 1; i < depth; i++ {
			text += fmt.Sprintf("%%t%d = type { %%t%d }\n", i, i-1)
		}
		return text + fmt.Sprintf("@g = global %%t%d zeroinitializer", depth-1)
	}
	// The file holds each level once.
	sharedSums := func(depth int) string {
		sum := "ptrtoint (ptr @g to i64)"
		for range depth {
			sum = fmt.Sprintf("add (i64 %s, i64 %[1]s)", sum)
		}
		return "@g = global i8 0\ndefine i64 @f() { ret i64 " + sum + " }"
	}
	for _, c := range []struct{ text, want string }{
		{nestedTypes(1000), "<nil>"},
		{nestedTypes(1001), "nested more than 1000 deep"},
		{sharedSums(8), "<nil>"},
		{sharedSums(15), "more than 32768 parts"},
	} {
		if err := readDamaged(bitcodetest.Assemble(t, bitcodetest.Latest, c.text)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%.40s: got %v, want %s", c.text, err, c.want)
		}
	}
}
