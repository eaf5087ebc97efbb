package cli

import (
	"fmt"
	"os"
)

// residentBytes returns how much memory the process holds, or 0 if the system does not say.
func residentBytes() uint64 {
	var mapped, resident uint64
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &mapped, &resident)
	return resident * uint64(os.Getpagesize())
}
