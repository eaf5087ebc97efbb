package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	roomyHeap      = 32 << 20
	runtimeMinimum = 4 << 20 // the heap that the runtime first collects at, when GOGC is 100
)

// collectRarely puts off garbage collection until the heap is roomy, or has doubled. Most runs
// end before then.
func collectRarely() {
	if os.Getenv("GOGC") == "" {
		pace(0)
	}
}

func pace(live uint64) {
	debug.SetGCPercent(int(max(100, 100*roomyHeap/max(live, runtimeMinimum))))
	// The next collection finds this garbage. It holds a pointer so that it is allocated alone.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(sample)
		pace(sample[0].Value.Uint64())
	}, struct{}{})
}
