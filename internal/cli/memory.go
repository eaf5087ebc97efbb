package cli

import (
	"math"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"cupel/internal/solver/cadical"
)

const watchInterval = 25 * time.Millisecond

// memory is the process's, which its tests share.
type memory struct {
	company      sync.RWMutex // held for writing by a test that must run alone
	begun, ended atomic.Int64
}

// share runs a test, which reports whether memory ran out. If it did and the test had company, the
// test runs again once the others have ended.
func (m *memory) share(test func() (exhausted bool)) {
	m.company.RLock()
	number := m.begun.Add(1)
	startedAlone := m.ended.Load() == number-1
	again := test() && (!startedAlone || m.begun.Load() > number)
	m.ended.Add(1)
	if m.company.RUnlock(); again {
		m.company.Lock()
		defer m.company.Unlock()
		releaseMemory()
		test()
	}
}

// watchMemory calls exhausted if the process holds too much before stop is called. It goes by the resident
// size, because the SAT solver allocates outside Go's heap.
func watchMemory(mebibytes uint32, exhausted func()) (stop func()) {
	stopped, heavy := make(chan struct{}), make(chan bool)
	go func() {
		ticker, limit, isHeavy := time.NewTicker(watchInterval), sync.OnceValue(func() uint64 { return limitInBytes(mebibytes) }), false
		for {
			select {
			case <-stopped:
				heavy <- isHeavy
				return
			case <-ticker.C:
				held := residentBytes()
				if isHeavy = isHeavy || held > limit()/4; held > limit() {
					exhausted()
				}
			}
		}
	}()
	return func() {
		if close(stopped); <-heavy {
			releaseMemory() // or the next test would be blamed for it
		}
	}
}

func releaseMemory() {
	debug.FreeOSMemory()
	cadical.ReleaseMemory()
}

// limitInBytes also has the collector work hard before the limit is reached.
func limitInBytes(mebibytes uint32) uint64 {
	limit := uint64(mebibytes) << 20
	if limit == 0 {
		limit = math.MaxInt64
		for _, provider := range []memlimit.Provider{memlimit.FromCgroup, memlimit.FromSystem} {
			if available, err := provider(); err == nil {
				limit = min(limit, available/4*3)
			}
		}
	}
	debug.SetMemoryLimit(int64(limit / 8 * 7))
	return limit
}
