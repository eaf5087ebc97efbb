// Soak tries to catch Cupel out with random programs. It learns the truth by running each natively,
// under sanitizers, on all of its 64 inputs. Cupel must then prove exactly those results for the inputs
// that have no fault, and fail when one more input is let through, with a fault or a changed result.
//
// Compilers cost more to start than a small program costs to verify, so programs come in batches: one
// file, one native build and one run of Cupel. A batch's number is the seed of all that is in it.
//
// The native run is trusted. Where the sanitizers would not see a fault, as when a pointer leaves its
// block without being used, a generator must not write one, or must add a native check of its own.
package main
