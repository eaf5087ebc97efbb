package svcomp

import (
	"crypto/sha256"
	"encoding/hex"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"
	"go.yaml.in/yaml/v3"

	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/term"
)

type fields = map[string]any

// Witness returns a violation witness of format 2.0: the result of each call of an input
// function, in order, and then the place of the violation.
func (p *Property) Witness(failure engine.Failure, files []string, version string) ([]byte, error) {
	hashes, lines := map[string]string{}, map[string][]string{}
	for _, path := range files {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		sum := sha256.Sum256(data)
		hashes[path], lines[path] = hex.EncodeToString(sum[:]), strings.Split(string(data), "\n")
	}
	var content []fields
	follow := func(kind string, at engine.Frame, column int, more fields) {
		location := fields{"file_name": at.Module.Name, "line": at.Line, "function": at.Function}
		if column > 0 {
			location["column"] = column
		}
		more["type"], more["action"], more["location"] = kind, "follow", location
		content = append(content, fields{"segment": []fields{{"waypoint": more}}})
	}
	for _, input := range failure.Inputs {
		if value := literal(input); value != "" && strings.HasPrefix(input.Source, "__VERIFIER_nondet_") {
			at := usersFrame(input.Stack)
			constraint := fields{"value": `\result == ` + value, "format": "acsl_expression"}
			follow("function_return", at, closingColumn(lines[at.Module.Name], at, input.Source), fields{"constraint": constraint})
		}
	}
	// A target is the start of a statement, which is known only for a call. A line alone is allowed.
	at := usersFrame(failure.Stack)
	follow("target", at, map[check.Kind]int{check.ErrorLocation: at.Column}[failure.Kind], fields{})

	return yaml.Marshal([]fields{{
		"entry_type": "violation_sequence",
		"metadata": fields{
			"format_version": "2.0", "uuid": uuid.NewString(), "creation_time": time.Now().Format(time.RFC3339),
			"producer": fields{"name": "Cupel", "version": version},
			"task": fields{
				"input_files": files, "input_file_hashes": hashes, "specification": p.Text, "language": "C",
				"data_model": map[uint32]string{32: "ILP32", 64: "LP64"}[at.Module.Target.PointerBits],
			},
		},
		"content": content,
	}})
}

func usersFrame(stack []engine.Frame) engine.Frame {
	for _, frame := range stack {
		if !frame.Module.Library {
			return frame
		}
	}
	return stack[len(stack)-1]
}

// closingColumn finds the parenthesis that ends a call, or returns 0 if a macro hides it.
func closingColumn(lines []string, at engine.Frame, callee string) int {
	if at.Line < 1 || at.Line > len(lines) || at.Column < 1 || at.Column > len(lines[at.Line-1]) {
		return 0
	}
	call := regexp.MustCompile(`^` + regexp.QuoteMeta(callee) + `\s*\(\s*\)`).FindString(lines[at.Line-1][at.Column-1:])
	if call == "" {
		return 0
	}
	return at.Column + len(call) - 1
}

// literal returns an input as a C constant, or nothing if none is equal to it.
func literal(input engine.Input) string {
	switch input.Scalar.Kind {
	case ir.Single, ir.Double:
		x := math.Float64frombits(input.Bits.Uint64())
		if input.Scalar == ir.F32 {
			x = float64(math.Float32frombits(uint32(input.Bits.Uint64())))
		}
		if math.IsNaN(x) || math.IsInf(x, 0) {
			return ""
		}
		return strconv.FormatFloat(x, 'e', -1, 64)
	case ir.Integer:
		if width := input.Scalar.Bits; width > 1 && isSigned(input) {
			return term.SignedWide(input.Bits, width).String()
		}
		return input.Bits.String()
	default:
		return ""
	}
}

// isSigned goes by the function's name, since the input's type may be that of the variable that it went to.
func isSigned(input engine.Input) bool {
	name := strings.TrimPrefix(input.Source, "__VERIFIER_nondet_")
	return !strings.HasPrefix(name, "u") && name != "size_t" && name != "sector_t" && name != "pthread_t"
}
