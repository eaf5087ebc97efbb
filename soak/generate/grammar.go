package generate

import (
	"context"
	"embed"
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"strconv"
	"strings"
)

// A grammar is a prelude, a line "%%", and rules, of which "program" is expanded:
//
//	value 3:               a rule; once it is nested 3 deep, its first alternative is taken
//	|4 `value` + `0..9`    an alternative of weight 4, with an expansion and a number in it
//	| `value.a`-`value.a`  expansions with one label are the same text
//	| `step*1..3`          one to three expansions, each on its own line
//	! x / `value`          a rash alternative, which may be a fault
//	|| a || b || c         several short alternatives
//
// An alternative goes on over indented lines. In it, $ is a fresh name and @ the function's.
//
//go:embed grammars
var grammars embed.FS

type rule struct {
	nesting    int
	safe, rash []string // an alternative is there as many times as its weight
}

var (
	ruleHead    = regexp.MustCompile(`^(\w+)(?: (\d+))?:$`)
	alternative = regexp.MustCompile(`(?s)^([|!])(\d*) ?(.*)$`)
	placeholder = regexp.MustCompile("`([a-z_]\\w*)?\\*?(?:(\\d+)\\.\\.(\\d+))?(\\.[a-z]+)?`")
)

func fromGrammar(file string) *Generator {
	text, err := grammars.ReadFile("grammars/" + file + ".txt")
	if err != nil {
		panic(err)
	}
	prelude, body, _ := strings.Cut(string(text), "%%\n")
	rules, language := parseRules(body), path.Ext(file)
	return &Generator{
		Name: strings.TrimSuffix(file, language), Extension: language, Prelude: prelude,
		Program: func(_ context.Context, random *rand.Rand, function string) (string, error) {
			e := expander{Rand: random, rules: rules, depth: map[string]int{}, rashness: []int{1 << 30, 20, 8, 4}[random.IntN(4)]}
			return strings.ReplaceAll(e.expand("program"), "@", function) + "\n", nil
		},
	}
}

func parseRules(text string) map[string]*rule {
	rules := map[string]*rule{}
	var current *rule
	// A carriage return holds an alternative's lines together.
	for line := range strings.Lines(strings.ReplaceAll(text, "\n ", "\r ")) {
		line = strings.ReplaceAll(strings.TrimSpace(line), "\r", "\n")
		if head := ruleHead.FindStringSubmatch(line); head != nil {
			current = &rule{nesting: number(head[2], 1<<30)}
			rules[head[1]] = current
		} else if list, ok := strings.CutPrefix(line, "|| "); ok {
			current.safe = append(current.safe, strings.Split(list, " || ")...)
		} else if parts := alternative.FindStringSubmatch(line); parts != nil {
			list := map[string]*[]string{"|": &current.safe, "!": &current.rash}[parts[1]]
			for range number(parts[2], 1) {
				*list = append(*list, parts[3])
			}
		} else if line != "" && !strings.HasPrefix(line, "//") {
			panic("a grammar has the line " + line)
		}
	}
	return rules
}

func number(digits string, otherwise int) int {
	if n, err := strconv.Atoi(digits); err == nil {
		return n
	}
	return otherwise
}

// expander writes one program.
type expander struct {
	*rand.Rand
	rules    map[string]*rule
	depth    map[string]int
	names    int
	rashness int // one choice in this many is rash, where it can be
}

func (e *expander) expand(name string) string {
	e.depth[name]++
	defer func() { e.depth[name]-- }()
	e.names++
	text, labelled := strings.ReplaceAll(e.choose(name), "$", fmt.Sprint("n", e.names)), map[string]string{}
	return placeholder.ReplaceAllStringFunc(text, func(whole string) string {
		parts := placeholder.FindStringSubmatch(whole)
		if _, seen := labelled[whole]; !seen || parts[4] == "" {
			labelled[whole] = e.fill(parts[1], number(parts[2], 1), number(parts[3], 1))
		}
		return labelled[whole]
	})
}

func (e *expander) choose(name string) string {
	switch r := e.rules[name]; {
	case r == nil:
		panic("a grammar has no rule " + name)
	case e.depth[name] > r.nesting:
		return r.safe[0]
	case len(r.rash) > 0 && e.IntN(e.rashness) == 0:
		return r.rash[e.IntN(len(r.rash))]
	default:
		return r.safe[e.IntN(len(r.safe))]
	}
}

// fill returns a number in the range, or that many expansions if there is a rule.
func (e *expander) fill(name string, least, most int) string {
	n := least + e.IntN(most-least+1)
	if name == "" {
		return strconv.Itoa(n)
	}
	lines := make([]string, n)
	for i := range lines {
		lines[i] = e.expand(name)
	}
	return strings.Join(lines, "\n")
}
