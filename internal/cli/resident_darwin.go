package cli

import "syscall"

// residentBytes returns the most memory that the process has held, or 0 if the system does not say.
func residentBytes() uint64 {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return uint64(usage.Maxrss)
}
