// Package rewrite turns the forms that CBMC and ESBMC add to C into C that clang accepts.
//
// It works on the preprocessor's output, so a form may come from any macro. It parses nothing but
// brackets: a form is found by its keyword, and code is put around its tokens. Every token keeps its
// line and column, so clang's messages and Cupel's reports point at what the user wrote.
//
// The forms are implication, quantifiers, bit-vector types, the pragmas that turn checks off,
// labels that must not be reached, and the contracts of functions and loops.
package rewrite

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"cupel/internal/check"
)

// Options say what the source alone does not.
type Options struct {
	ErrorLabels []string
	Contracts   bool                     // keep contracts, for package contract to read, and do not leave them out
	CXX         bool                     // the source is C++
	Off         check.Set                // the checks that are not made, which a pragma cannot turn on
	Read        func(name string) string // returns a source file's text, or nothing
}

// Result is a rewritten translation unit.
type Result struct {
	Text    []byte
	Waivers Waivers
}

type rewriter struct {
	Options
	tokens []token
}

// forms holds the rewriting for each keyword. It is given the keyword's index.
var forms = map[string]func(*rewriter, int) error{
	"==>":                 (*rewriter).implication,
	"__CPROVER_forall":    (*rewriter).quantifier,
	"__CPROVER_exists":    (*rewriter).quantifier,
	"__ESBMC_forall":      (*rewriter).quantifier,
	"__ESBMC_exists":      (*rewriter).quantifier,
	"__CPROVER_bitvector": (*rewriter).bitVector,
}

// Rewrite rewrites the preprocessor's output.
func Rewrite(preprocessed string, options Options) (Result, error) {
	tokens := lex(preprocessed, true)
	restoreColumns(tokens, options.Read)
	tokens, waivers, err := takePragmas(tokens, options.Off)
	if err != nil {
		return Result{}, err
	}
	// The ends are brackets, so that no search has to look out for them.
	edge := position{file: &file{name: "<rewriter>"}, line: 1, column: 1}
	r := rewriter{options, slices.Concat([]token{{text: "{", position: edge}}, tokens, []token{{text: "}", position: edge}})}
	if matchBrackets(r.tokens[1:len(r.tokens)-1]) >= 0 {
		return Result{[]byte(preprocessed), waivers}, nil // for clang to complain of
	}
	if deepest := tooDeep(tokens); deepest != nil {
		return Result{}, deepest.fault(fmt.Errorf("brackets are nested more than %d deep", maxNesting))
	}
	matchBrackets(r.tokens)
	r.declarations()
	if err := r.lowerContracts(); err != nil {
		return Result{}, err
	}
	for i := range r.tokens {
		if form := forms[r.tokens[i].text]; form != nil {
			if err := form(&r, i); err != nil {
				return Result{}, r.tokens[i].fault(err)
			}
		} else if slices.Contains(r.ErrorLabels, r.tokens[i].text) {
			r.errorLabel(i)
		}
	}
	for i := range r.tokens {
		if r.tokens[i].dropped {
			r.tokens[i].text = ""
		}
	}
	return Result{printTokens(r.tokens[1 : len(r.tokens)-1]), waivers}, nil
}

func (t *token) fault(err error) error {
	return fmt.Errorf("%s:%d:%d: %w", t.file.name, t.line, t.column, err)
}

// replace puts code in the place of the tokens from first to last. They can still be read.
func (r *rewriter) replace(first, last int, code string) {
	for i := first; i <= last; i++ {
		r.tokens[i].dropped = true
	}
	r.tokens[last].after = code + r.tokens[last].after
}

func (r *rewriter) is(i int, texts ...string) bool {
	return i >= 0 && i < len(r.tokens) && slices.Contains(texts, r.tokens[i].text)
}

// looser holds what binds less tightly than an implication.
var looser = strings.Fields("? : , ; = += -= *= /= %= &= |= ^= <<= >>=")

// implication turns `a ==> b` into `!(a) || b`.
func (r *rewriter) implication(arrow int) error {
	start := arrow
	for i := start - 1; !r.is(i, "(", "[", "{", "==>", "return", "else", "do") && !r.is(i, looser...); i = start - 1 {
		if r.is(i, ")", "]", "}") {
			isBlock := r.is(i, "}") && !r.isQuantifier(r.tokens[i].partner-1)
			if i = r.tokens[i].partner; isBlock || r.is(i-1, "if", "while", "for", "switch") {
				break
			}
		}
		start = i
	}
	if start == arrow {
		return errors.New("`==>` has no left operand")
	}
	r.tokens[start].before += "!("
	r.replace(arrow, arrow, ")||")
	return nil
}

func (r *rewriter) bitVector(keyword int) error {
	if !r.is(keyword+1, "[") {
		return errors.New("a bit-vector type is written __CPROVER_bitvector[WIDTH]")
	}
	r.replace(keyword, keyword+1, "_BitInt(")
	r.replace(r.tokens[keyword+1].partner, r.tokens[keyword+1].partner, ")")
	return nil
}

// errorLabel puts a failure before the labelled statement, leaving the two a single statement.
func (r *rewriter) errorLabel(name int) {
	if r.is(name+1, ":") && r.is(name-1, ";", "{", "}", ":", ")", "else", "do") {
		r.tokens[name+1].after = fmt.Sprintf(`if (__cupel_reach_label("the label %s"), 0) {} else`, r.tokens[name].text)
		if r.is(name+2, "}") {
			r.tokens[name+1].after += ";"
		}
	}
}
