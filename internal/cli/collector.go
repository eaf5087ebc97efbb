package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const (
	roomForATest   = 32 << 20
	mostRoom       = 192 << 20
	runtimeMinimum = 4 << 20 // the heap that the runtime first collects at, when GOGC is 100
)

var roomyHeap atomic.Uint64

// collectRarely puts off garbage collection until the heap is roomy enough for so many tests, or has
// doubled. Most runs end before then.
func collectRarely(tests int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	if roomyHeap.Swap(min(uint64(max(tests, 1))*roomForATest, mostRoom)) == 0 {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(int(max(100, 100*roomyHeap.Load()/max(live, runtimeMinimum))))
	// The next collection finds this garbage. It holds a pointer so that it is allocated alone.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
