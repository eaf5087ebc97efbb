package whyr_test

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"cupel/internal/front/bitcode"
	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/front/llvm"
	"cupel/internal/fuzztest"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/proof/contract"
)

// carrier has a place for each kind of annotation.
const carrier = `%pair = type { i32, [2 x i8] }
@total = global i32 0
@g = global %pair zeroinitializer
define i32 @f(i32 %x, i32 %n, i8* %p, double %d, <2 x i32> %v) REQUIRES ENSURES ASSIGNS {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, i8* %p, i32 %i INVARIANT
  store i8 0, i8* %at
  %next = add i32 %i, 1 ASSERT
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret i32 %x
}`

// blank is a string that can be overwritten in bitcode, where its bytes lie as they are.
var blank = strings.Repeat("#", 512)

// carriers returns a module for each kind of annotation, in which that annotation is blank.
func carriers(t testing.TB) (modules [][]byte) {
	places := regexp.MustCompile(`\b[A-Z]{6,}\b`)
	for _, kind := range places.FindAllString(carrier, -1) {
		annotation := fmt.Sprintf("!whyr.%s !{%s}", strings.ToLower(kind), war(blank))
		if kind == "INVARIANT" || kind == "ASSERT" {
			annotation = ", " + annotation
		}
		text := places.ReplaceAllString(strings.Replace(carrier, kind, annotation, 1), "")
		modules = append(modules, bitcodetest.Assemble(t, bitcodetest.Latest, text))
	}
	return modules
}

func readContracts(data []byte) error {
	module, err := llvm.Read("a.bc", data, llvm.Options{})
	if err != nil {
		return err
	}
	program, err := link.Link([]*ir.Module{module})
	if err == nil {
		_, err = contract.Find(program, []*ir.Module{module})
	}
	return err
}

// FuzzAnnotations takes either annotated bitcode, or a string of WAR to put in each carrier.
func FuzzAnnotations(f *testing.F) {
	for _, text := range fuzztest.Files(f, "../../../testdata/why3/*.ll", "../../../testdata/cases/contracts/*.ll") {
		f.Add(bitcodetest.Assemble(f, bitcodetest.Latest, string(text)))
		for _, match := range regexp.MustCompile(`!"war", !"([^"]*)"`).FindAllSubmatch(text, -1) {
			f.Add(match[1])
		}
	}
	modules := carriers(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		if bitcode.Is(data) {
			fuzztest.Frugally(t, len(data), func() { _ = readContracts(data) })
			return
		}
		text := fmt.Appendf(nil, "%s%*s", data, len(blank), "")[:len(blank)]
		for _, module := range modules {
			fuzztest.Frugally(t, len(module), func() {
				if crash, ok := errors.AsType[runtime.Error](readContracts(bytes.Replace(module, []byte(blank), text, 1))); ok {
					t.Fatal(crash)
				}
			})
		}
	})
}
