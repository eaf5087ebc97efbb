package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/files"
)

// TestAwkwardFilesGiveTheSameReport compares clean files with ones that have CRLF line ends and a
// byte-order mark, in a folder whose name has spaces and accents.
func TestAwkwardFilesGiveTheSameReport(t *testing.T) {
	cacheHome := t.TempDir()
	for name, source := range map[string]string{
		"first.c":   "int f(int x) { return x + 1; }\n",
		"later.cpp": "#include \"step.h\"\n#define NEXT(x) \\\n  ((x) + STEP)\nint f(int x) {\n\t/* é */ return NEXT(x);\n}\n",
		"forms.c":   "void f(int x) { __CPROVER_assert(x > 0 ==> x > 1, \"é\");\n}\n",
		"first.rs":  "pub fn f(x: u8) -> u8 { x + 1 }\n",
		"later.rs":  "#[cupel::test]\nfn f() {\n    let x: u8 = cupel::any();\n    /* é */ assert!(x != 7);\n}\n",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := func(stem string, spoil func(string) string) string {
				folder := filepath.Join(t.TempDir(), stem)
				files := map[string]string{
					"cupel.toml":                  "files = ['" + stem + "/" + name + "']\nentry = 'f'\ncoverage = true\n",
					filepath.Join(stem, name):     source,
					filepath.Join(stem, "step.h"): "#define STEP 1\n",
				}
				if err := os.MkdirAll(filepath.Join(folder, stem), 0o777); err != nil {
					t.Fatal(err)
				}
				for path, text := range files {
					if err := os.WriteFile(filepath.Join(folder, path), []byte(spoil(text)), 0o666); err != nil {
						t.Fatal(err)
					}
				}
				output, status := cupel(t, folder, cacheHome, "verify")
				if status != exitFailed {
					t.Fatalf("exit status %d:\n%s", status, output)
				}
				return strings.ReplaceAll(string(output), stem+"/", "")
			}
			clean := report("clean", func(text string) string { return text })
			awkward := report("mes données 日本", withMarkAndReturns)
			if clean != awkward {
				t.Errorf("clean files give:\n%s\nbut awkward ones give:\n%s", clean, awkward)
			}
		})
	}
}

func TestEveryKindOfTextMayBeAwkward(t *testing.T) {
	folder, cacheHome := t.TempDir(), t.TempDir()
	for name, text := range map[string]string{
		"a.ll":     "define void @main() {\n  unreachable\n}\n",
		"a.c":      "# 7 \"b.c\"\nvoid reach_error(void);\nint main(void) { reach_error(); }\n",
		"a.prp":    "CHECK( init(main()), LTL(G ! call(reach_error())) )\n",
		"a.yml":    "input_files: a.c\nproperties:\n  - property_file: a.prp\n",
		"b.c":      "int zero(void);\nint main(void) { return ONE / zero(); }\n",
		"b.json":   `[{"file": "b.c", "command": "cc -DONE=1 b.c"}]` + "\n",
		"m/zero.c": "MODEL int zero(void) { return 0; }\n",
	} {
		if err := files.Publish(filepath.Join(folder, name), []byte(withMarkAndReturns(text))); err != nil {
			t.Fatal(err)
		}
	}
	for _, args := range []string{"verify a.ll", "verify a.yml", "verify -p b.json --models m"} {
		if output, status := cupel(t, folder, cacheHome, strings.Fields(args)...); status != exitFailed {
			t.Errorf("%s: exit status %d:\n%s", args, status, output)
		}
	}
}

func withMarkAndReturns(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
