package rewrite

import (
	"strconv"
	"strings"
)

// declarations allows two things at file scope that CBMC does and clang does not: declaring an
// intrinsic again with another type, and defining a built-in function.
func (r *rewriter) declarations() {
	declared := map[string]bool{}
	for i := 1; i < len(r.tokens)-1; i++ {
		name := r.tokens[i].text
		switch {
		case r.is(i, "(", "[", "{"):
			i = r.tokens[i].partner
		case !strings.HasPrefix(name, "__") || !r.is(i+1, "("):
		case strings.HasPrefix(name, "__builtin_") && r.is(r.tokens[i+1].partner+1, "{"):
			for use := range r.tokens {
				if r.tokens[use].text == name {
					r.replace(use, use, "__cupel_own"+name)
				}
			}
		case (strings.HasPrefix(name, "__CPROVER_") || strings.HasPrefix(name, "__ESBMC_")) && r.is(r.tokens[i+1].partner+1, ";"):
			if declared[name] {
				r.replace(i, i, "__cupel_again_"+strconv.Itoa(i))
			}
			declared[name] = true
		}
	}
}
