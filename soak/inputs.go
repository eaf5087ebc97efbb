package main

import (
	"math/rand/v2"
	"slices"
)

// inputs is how many a program has: each pair of the 8 values of its two axes.
const inputs = 64

// axis is the values of one parameter, and the function of the harness that poses them to Cupel.
type axis struct {
	Pose   string
	Values [8]uint32
}

// edges are where integers, and the floats with these bits, change their behaviour.
var edges = []uint32{
	0, 1, 2, 3, 5, 7, 8, 31, 32, 127, 128, 255, 256, 0x7fff, 0x8000, 0xffff, 0x7fffff, 0x800000, 0x1000001, 0x3f800000, 0x4f000000,
	0x7f7fffff, 0x7f800000, 0x7fffffff, 0x80000000, 0x80000001, 0xbf000000, 0xffffff80, 0xfffffffe, 0xffffffff,
}

// newAxis chooses among poses that different parts of Cupel see through: known bits, the facts of a
// path, choices, and for the last three only the solver. To it, two are 32 free bits, and one is
// two reads of an array that must be shown to be at one place.
func newAxis(random *rand.Rand) axis {
	a := axis{Pose: pick(random, "shifted", "bounded", "chosen", "window", "listed", "scrambled", "stored")}
	value := func() uint32 { return pick(random, pick(random, edges...), pick(random, edges...), random.Uint32()) }
	first := value()
	for i := range uint32(len(a.Values)) {
		switch a.Pose {
		case "shifted", "bounded", "stored":
			a.Values[i] = i
		case "window":
			a.Values[i] = first - 3 + i
		case "scrambled":
			a.Values[i] = first ^ i*0o11111111111
		default:
			for a.Values[i] = value(); slices.Contains(a.Values[:i], a.Values[i]); {
				a.Values[i] = value()
			}
		}
	}
	return a
}

func pick[T any](random *rand.Rand, options ...T) T { return options[random.IntN(len(options))] }
