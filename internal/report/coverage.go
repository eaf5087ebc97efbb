package report

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

// Coverage has the marks of each file, in order. Paths are as Shorten gives them.
type Coverage map[string][]Mark

// Mark is a line, or an arm of a branch, and whether it is reached.
type Mark struct {
	Site
	Function string `json:"function,omitempty"` // that starts on this line
	Reach    string `json:"reach"`
	Tests    int    `json:"tests,omitempty"` // how many reach it
}

// Site is a line if Branch is 0.
type Site struct {
	Line   int `json:"line"`
	Column int `json:"column,omitempty"`
	Branch int `json:"branch,omitempty"`
	Arm    int `json:"arm,omitempty"`
}

var reaches = []string{engine.Unreached: "unreached", engine.Excluded: "excluded", engine.Undecided: "undecided", engine.Reached: "reached"}

// IsOwn reports whether a place is in the user's own source.
func IsOwn(at ir.Location) bool {
	path := at.Path()
	return at.Line > 0 && !isLibrarys(path) && (!strings.HasPrefix(path, "/usr/") || !strings.Contains(path, "/include/"))
}

var workingFolder = sync.OnceValues(os.Getwd)

// Shorten makes a path relative to the working folder, if it lies within that.
func Shorten(path string) string {
	here, _ := workingFolder()
	if relative, err := filepath.Rel(here, path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// NewCoverage gathers one test's points.
func NewCoverage(points []engine.Point) Coverage {
	var c Coverage
	for _, p := range points {
		mark := Mark{Site: Site{p.Line, p.Column, p.Branch, p.Arm}, Reach: reaches[p.Reach]}
		if p.Reach == engine.Reached {
			mark.Tests = 1
		}
		if p.Entry {
			mark.Function = p.Function
		}
		if c == nil {
			c = Coverage{}
		}
		path := Shorten(p.Path())
		c[path] = append(c[path], mark)
	}
	return c.settled(func(a, b int) int { return max(a, b) })
}

// With returns what the tests of either coverage reach.
func (c Coverage) With(others ...Coverage) Coverage {
	all := Coverage{}
	for _, each := range append(others, c) {
		for path, marks := range each {
			all[path] = append(all[path], marks...)
		}
	}
	return all.settled(func(a, b int) int { return a + b })
}

// HasUnreached reports whether no execution gets to some mark.
func (c Coverage) HasUnreached() bool {
	for _, marks := range c {
		if slices.ContainsFunc(marks, func(m Mark) bool { return m.Reach == reaches[engine.Unreached] }) {
			return true
		}
	}
	return false
}

// Doubt makes undecided whatever is not reached.
func (c Coverage) Doubt() {
	for _, marks := range c {
		for i := range marks {
			if marks[i].Tests == 0 {
				marks[i].Reach = reaches[engine.Undecided]
			}
		}
	}
}

// settled leaves one mark for each site.
func (c Coverage) settled(tally func(a, b int) int) Coverage {
	for path, marks := range c {
		bySite := map[Site]Mark{}
		for _, m := range marks {
			old := bySite[m.Site]
			if slices.Index(reaches, old.Reach) > slices.Index(reaches, m.Reach) {
				m.Reach = old.Reach
			}
			m.Function, m.Tests = cmp.Or(old.Function, m.Function), tally(old.Tests, m.Tests)
			bySite[m.Site] = m
		}
		c[path] = slices.SortedFunc(maps.Values(bySite), func(a, b Mark) int {
			return cmp.Or(a.Line-b.Line, a.Column-b.Column, a.Branch-b.Branch, a.Arm-b.Arm)
		})
	}
	return c
}

// Coverage returns a few lines about each file.
func (s Style) Coverage(c Coverage) string {
	p := &printer{Style: s}
	for _, path := range slices.Sorted(maps.Keys(c)) {
		var lines, arms, reachedArms int
		lists := map[string][]int{} // of positions among the lines that have code
		var numbers []int
		for _, m := range c[path] {
			if m.Branch > 0 {
				arms, reachedArms = arms+1, reachedArms+min(m.Tests, 1)
				continue
			}
			lists[m.Reach], numbers, lines = append(lists[m.Reach], lines), append(numbers, m.Line), lines+1
		}
		p.line("coverage of ", p.paint(bold, path), fmt.Sprintf(": %d of %s, %d of %s", len(lists[reaches[engine.Reached]]), count(lines, "line"), reachedArms, count(arms, "branch arm")))
		for reach, title := range []string{engine.Unreached: "not reached", engine.Excluded: "excluded by assumptions", engine.Undecided: "undecided"} {
			if list := lists[reaches[reach]]; list != nil {
				p.line("  ", title, ": ", spans(list, numbers))
			}
		}
	}
	return p.String()
}

// spans writes some of the numbers, given by their positions, with a dash for each run of neighbours.
func spans(positions, numbers []int) string {
	var parts []string
	for first, i := 0, 0; i < len(positions); i++ {
		if i+1 < len(positions) && positions[i+1] == positions[i]+1 {
			continue
		}
		part := strconv.Itoa(numbers[positions[first]])
		if i > first {
			part += "-" + strconv.Itoa(numbers[positions[i]])
		}
		parts, first = append(parts, part), i+1
	}
	return strings.Join(parts, ", ")
}
