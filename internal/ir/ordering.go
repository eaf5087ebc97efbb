package ir

// Ordering says how an atomic access or a fence orders memory between threads.
type Ordering uint8

// The orderings. Each of Acquire and Release is a bit of those that include it.
const (
	Relaxed Ordering = iota
	Acquire
	Release
	AcquireRelease
	Sequential Ordering = 4 | AcquireRelease
)

func (o Ordering) String() string {
	return [...]string{Relaxed: "relaxed", Acquire: "acquire", Release: "release", AcquireRelease: "acq_rel", Sequential: "seq_cst"}[o]
}
