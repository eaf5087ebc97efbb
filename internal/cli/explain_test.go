package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/check"
)

func TestEachKindsExampleHasThatFault(t *testing.T) {
	cacheHome := t.TempDir()
	for _, kind := range check.Kinds() {
		t.Run(kind.String(), func(t *testing.T) {
			t.Parallel()
			_, example := explanationOf(kind)
			command, _, _ := strings.Cut(example, "\n")
			args, folder := strings.Fields(strings.TrimPrefix(command, "// cupel ")), t.TempDir()
			if len(args) == 0 {
				t.Fatal("explain.txt has no section for it")
			}
			if err := os.WriteFile(filepath.Join(folder, args[len(args)-1]), []byte(example), 0o666); err != nil {
				t.Fatal(err)
			}
			if output, status := cupel(t, folder, cacheHome, args...); status != exitFailed || !strings.Contains(string(output), " ["+kind.String()+"]\n") {
				t.Errorf("exit status %d:\n%s", status, output)
			}
		})
	}
}
