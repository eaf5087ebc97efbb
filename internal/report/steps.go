package report

import (
	"cmp"
	"slices"

	"cupel/internal/engine"
	"cupel/internal/ir"
)

// Moment is a line that a counterexample is about to execute, and the variables as they are then.
type Moment struct {
	At        Frame      `json:"at"`
	Number    int        `json:"number"`
	Depth     int        `json:"depth"`
	Variables []Variable `json:"variables"`
}

// Variable is a value at one step.
type Variable struct {
	Name  string `json:"name"`
	Type  string `json:"type,omitempty"`
	Value string `json:"value"`
}

// Spot is the time that a test spent in a function, outside its loops, or in one loop.
type Spot struct {
	At      Frame   `json:"at"`
	Loop    bool    `json:"loop,omitempty"`
	Seconds float64 `json:"seconds"`
}

const uninitialised = "uninitialised"

func newSteps(f engine.Failure) []Moment {
	return each(f.Steps, func(s engine.Step) Moment {
		return Moment{newFrame(engine.Frame{Location: s.Location}), s.Number, s.Depth, each(s.Variables, func(c engine.Contents) Variable {
			return Variable{c.Name, c.Type.Name, formatContents(c, targetOf(f.Stack))}
		})}
	})
}

func targetOf(stack []engine.Frame) ir.Target {
	if len(stack) > 0 && stack[0].Module != nil {
		return stack[0].Module.Target
	}
	return ir.Target{}
}

func formatContents(c engine.Contents, target ir.Target) string {
	switch {
	case c.Pointee != "":
		return "points to " + c.Pointee
	case len(c.Bytes) > 0 && !slices.ContainsFunc(c.Undefined, func(mask byte) bool { return mask != 0xff }):
		return uninitialised
	default:
		return object{bytes: c.Bytes, undefined: c.Undefined, target: target}.format(c.Type, 0, 0)
	}
}

// lacks reports whether any of these bits of the object has no value.
func (o object) lacks(bitOffset, width uint64) bool {
	for bit := bitOffset; bit < min(bitOffset+width, 8*uint64(len(o.undefined))); bit++ {
		shift := bit % 8
		if o.target.BigEndian {
			shift = 7 - shift
		}
		if o.undefined[bit/8]>>shift&1 != 0 {
			return true
		}
	}
	return false
}

// newProfile adds up the instances of a generic function, and puts the slowest first.
func newProfile(spots []engine.Spot) (profile []Spot) {
	index := map[Spot]int{}
	for _, s := range spots {
		key := Spot{At: newFrame(engine.Frame{Location: s.Location}), Loop: s.Loop}
		if _, seen := index[key]; !seen {
			index[key], profile = len(profile), append(profile, key)
		}
		profile[index[key]].Seconds += s.Time.Seconds()
	}
	slices.SortStableFunc(profile, func(a, b Spot) int { return cmp.Compare(b.Seconds, a.Seconds) })
	return profile
}
