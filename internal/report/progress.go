package report

import (
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/rivo/uniseg"

	"cupel/internal/engine"
)

const (
	redrawInterval = 100 * time.Millisecond
	quietTime      = 500 * time.Millisecond // work that ends sooner shows nothing
	eraseLine      = "\r\x1b[K"
)

// Meter keeps one line at the bottom of a terminal, about the test that has run longest. A nil one shows nothing.
type Meter struct {
	terminal io.Writer
	width    func() int
	total    int

	mutex   sync.Mutex
	running []*work
	done    int
	shown   bool
	timer   *time.Timer // nil once the meter is closed
}

// work is one running test.
type work struct {
	name          string
	started, told time.Time
	last          engine.Progress
}

// NewMeter starts a meter for so many tests.
func NewMeter(terminal io.Writer, width func() int, total int) *Meter {
	m := &Meter{terminal: terminal, width: width, total: total}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.timer = time.AfterFunc(quietTime, m.draw)
	return m
}

// Follow has a test tell the meter what it is doing, until it is done. Only the first strategy to
// speak is heard, or the line would flicker between two.
func (m *Meter) Follow(name string, watch *engine.Watch) (done func()) {
	if m == nil {
		return func() {}
	}
	w := &work{name: name, started: time.Now()}
	m.locked(func() { m.running = append(m.running, w) })
	watch.Progress = func(p engine.Progress) {
		m.locked(func() {
			if w.told.IsZero() || p.Strategy == w.last.Strategy {
				w.last, w.told = p, time.Now()
			}
		})
	}
	return func() {
		m.locked(func() {
			m.running, m.done = slices.DeleteFunc(m.running, func(other *work) bool { return other == w }), m.done+1
		})
	}
}

func (m *Meter) locked(do func()) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	do()
}

// Aside erases the line while something else writes to the terminal.
func (m *Meter) Aside(write func() error) error {
	if m == nil {
		return write()
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.erase()
	return write()
}

// Close erases the line for good.
func (m *Meter) Close() {
	if m == nil {
		return
	}
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.timer.Stop()
	m.timer = nil
	m.erase()
}

func (m *Meter) erase() {
	if m.shown {
		_, _ = io.WriteString(m.terminal, eraseLine)
	}
	m.shown = false
}

func (m *Meter) draw() {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.timer == nil {
		return
	}
	if m.timer.Reset(redrawInterval); len(m.running) > 0 {
		_, _ = io.WriteString(m.terminal, eraseLine+truncate(Escape(m.line(time.Now())), m.width()-1))
		m.shown = true
	}
}

func (m *Meter) line(now time.Time) string {
	w, tally := m.running[0], ""
	if m.total > 1 {
		tally = fmt.Sprintf("[%d/%d]", m.done, m.total)
	}
	solving := w.last.Solving
	if w.last.InSolver {
		solving += now.Sub(w.told)
	}
	times := fmt.Sprintf("%.1f s (solver %.1f s)", now.Sub(w.started).Seconds(), solving.Seconds())
	return join(": ", join(" ", tally, w.name, times), newPlace(w.last.Doing.Stack).At.position(), w.last.Doing.Detail)
}

// truncate keeps a line from wrapping, after which it could not be erased.
func truncate(line string, cells int) string {
	for clusters := uniseg.NewGraphemes(line); clusters.Next(); {
		if cells -= clusters.Width(); cells < 0 {
			start, _ := clusters.Positions()
			return line[:start]
		}
	}
	return line
}
