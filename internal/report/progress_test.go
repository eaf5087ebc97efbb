package report

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

func TestTheMeter(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var terminal strings.Builder
		var watch engine.Watch
		m := NewMeter(&terminal, func() int { return 72 }, 3)
		shows := func(after time.Duration, want string) {
			t.Helper()
			time.Sleep(after)
			synctest.Wait()
			m.locked(func() {
				if all := strings.Split(terminal.String(), eraseLine); all[len(all)-1] != want {
					t.Errorf("got %q, want %q", all[len(all)-1], want)
				}
			})
		}
		m.Follow("quick", &watch)()
		done := m.Follow("so\x1brt", &watch)
		loop := engine.Gap{Detail: "unrolling this loop, after 40 iterations", Stack: []engine.Frame{{Location: ir.Location{File: "a.c", Line: 7}}}}
		watch.Progress(engine.Progress{Strategy: "merging", Doing: loop, Solving: time.Second / 10})
		watch.Progress(engine.Progress{Strategy: "forking"})
		shows(quietTime/2, "")
		shows(quietTime/2, `[1/3] so\x1brt 0.5 s (solver 0.1 s): a.c:7: unrolling this loop, after `)
		watch.Progress(engine.Progress{Strategy: "merging", Doing: engine.Gap{Detail: "deciding"}, Solving: time.Second / 10, InSolver: true})
		shows(time.Second, `[1/3] so\x1brt 1.5 s (solver 1.1 s): deciding`)
		done()
		m.Close()
		shows(time.Second, "")
	})
}
