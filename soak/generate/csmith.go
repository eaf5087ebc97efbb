package generate

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"regexp"
	"strings"
)

const csmithPrelude = `#include <limits.h>
#include <stdint.h>
#define STATIC static
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define FUNC_NAME(name) (safe_##name)
#include <float.h>
float fabsf(float), ldexpf(float, int);
double fabs(double), ldexp(double, int);
#include <csmith/safe_math.h>
#define transparent_crc(value, name, print) (h = (h << 7 | h >> 57) ^ (uint64_t)(value))
`

var (
	csmithFlags = strings.Fields(`--concise --no-argc --max-funcs 4 --max-block-depth 3 --max-block-size 3 --max-expr-complexity 5
		--max-array-dim 2 --max-array-len-per-dim 4 --max-struct-fields 4 --no-packed-struct`)

	csmithName     = regexp.MustCompile(`\b(g_\d+|func_\d+|[SU]\d+)\b`)
	csmithLong     = regexp.MustCompile(`\b((?:0x[0-9A-F]+|\d+)U?)L\b`)
	csmithGlobal   = regexp.MustCompile(`(?m)^static [^=(]*\b(g_\d+)[^=\n]*=`)
	csmithInteger  = regexp.MustCompile(`(?m)^static (?:volatile )?u?int\d+_t (g_\d+) =`)
	csmithPrinting = regexp.MustCompile(`(?m)^.*(printf|#include|__undefined).*\n`)
)

// csmith has the program of that name write one, and gives its integer globals values from the inputs.
func csmith(ctx context.Context, random *rand.Rand, function string) (string, error) {
	const shortest, longest = 3500, 16000 // most shorter ones do nothing
	var text []byte
	for len(text) < shortest || len(text) > longest {
		command := exec.CommandContext(ctx, "csmith", append(csmithFlags, "--seed", fmt.Sprint(random.Uint32()))...)
		command.Dir = os.TempDir() // it leaves a file where it runs
		var err error
		if text, err = command.Output(); err != nil {
			return "", fmt.Errorf("csmith: %w", err)
		}
	}
	// A long has the width of a pointer, which the result must not depend on.
	program := csmithLong.ReplaceAllString(csmithPrinting.ReplaceAllString(string(text), ""), "${1}LL")
	definitions, main, _ := strings.Cut(program, "int main (void)")
	_, main, _ = strings.Cut(main, "crc32_gentab();")
	main, _, _ = strings.Cut(main, "platform_main_end")

	var start strings.Builder
	for _, global := range csmithGlobal.FindAllStringSubmatch(definitions, -1) {
		start.WriteString("RESTORE(" + global[1] + ");\n")
	}
	for _, global := range csmithInteger.FindAllStringSubmatch(definitions, -1) {
		start.WriteString(global[1] + []string{" = x", " = y", " ^= x", " = y - 1", " = x & 1", " |= 0"}[random.IntN(6)] + ";\n")
	}
	program = fmt.Sprintf("%sstatic uint64_t %s(uint32_t x, uint32_t y) {\nuint64_t h = 0;\nint i, j;\n%s%s\nreturn h;\n}\n", definitions, function, &start, main)
	return csmithName.ReplaceAllString(program, function+"_$1"), nil
}
