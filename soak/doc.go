// Package soak tries to catch Cupel out. It writes random C programs over two narrow inputs, learns
// the truth by running each on every input under sanitizers, and has Cupel prove exactly that:
// the result for all inputs that have no fault, and a failure for one that has.
package soak
