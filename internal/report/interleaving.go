package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"cupel/internal/engine"
)

// Concurrency is what a counterexample says of threads, if it has any.
type Concurrency struct {
	Interleaving []Turn `json:"interleaving,omitempty"`
	Rival        *Place `json:"rival,omitempty"` // the other access of a data race
}

// Turn is something that one thread did. The main thread is 0.
type Turn struct {
	Thread int    `json:"thread"`
	Action string `json:"action,omitempty"`
	Source string `json:"source,omitempty"`
	At     Frame  `json:"at"`
}

const (
	mostTurns     = 120
	tableWidth    = 120
	narrowestCell = 24
	widestCell    = 56
)

// newInterleaving leaves out what a library does on a thread's behalf outside the user's code.
func newInterleaving(turns []engine.Turn) (shown []Turn) {
	for _, t := range turns {
		at := newPlace(t.Stack).At
		line, _ := sourceLine(at.Path(), at.Line)
		turn := Turn{t.Thread, t.Action, strings.TrimSpace(line), at}
		if at.Line > 0 && (shown == nil || shown[len(shown)-1] != turn) {
			shown = append(shown, turn)
		}
	}
	return shown
}

// concurrency writes a column for each thread, in which time runs downwards.
func (p *printer) concurrency(c Concurrency) {
	var threads []int
	for _, t := range c.Interleaving {
		threads = append(threads, t.Thread)
	}
	slices.Sort(threads)
	if threads = slices.Compact(threads); threads != nil {
		width := min(max(tableWidth/len(threads), narrowestCell), widestCell)
		heading := strings.Join(each(threads, func(id int) string {
			return fmt.Sprintf("%-*s", width, strings.TrimPrefix(engine.ThreadName(id), "the "))
		}), "")
		rows := []string{p.paint(bold, strings.TrimSpace(heading))}
		for i, t := range c.Interleaving {
			margin := strings.Repeat(" ", width*slices.Index(threads, t.Thread))
			if before := c.Interleaving[max(i-1, 0)]; i == 0 || before.Thread != t.Thread || before.At.Line != t.At.Line || before.At.File != t.At.File {
				rows = append(rows, margin+clipped(fmt.Sprint(t.At.Line, ": ", expand(cmp.Or(t.Source, t.At.Function))), width-2))
			}
			if t.Action != "" {
				rows = append(rows, margin+"  "+p.paint(cyan, t.Action))
			}
		}
		p.list("interleaving", mostTurns, rows)
	}
	if c.Rival != nil {
		p.diagnostic(c.Rival.At, cyan, "note", "the other access is here")
	}
}

func clipped(text string, width int) string {
	const more = "..."
	if uniseg.StringWidth(text) <= width {
		return text
	}
	kept := ""
	for clusters := uniseg.NewGraphemes(text); clusters.Next() && uniseg.StringWidth(kept)+clusters.Width() <= width-len(more); {
		kept += clusters.Str()
	}
	return kept + more
}
