package engine

import (
	"slices"
	"time"

	"cupel/internal/solver"
	"cupel/internal/term"
)

// culprit is a counterexample that is yet to be replayed.
type culprit struct {
	site     site
	model    *term.Model
	schedule *played
}

// accuse puts a counterexample by, and ends the search unless one is wanted for each site.
func (m *machine) accuse(model *term.Model, violated site) {
	if m.culprits = append(m.culprits, culprit{violated, model, m.schedule}); m.hasEnoughCulprits() {
		panic(halt{})
	}
}

func (m *machine) hasEnoughCulprits() bool { return len(m.culprits) > 0 && !m.options.AllFailures }

// lookForCulprits decides the obligations. Given a limit to its effort, it may leave some open.
func (m *machine) lookForCulprits(effort int) {
	for m.dropAccused(); len(m.violations) > 0; m.dropAccused() {
		m.tellSolving(len(m.violations))
		switch answer, index, model, err := m.findAny(m.violations, effort); {
		case err != nil && effort > 0:
			m.solverFailed(err, m.whereabouts())
		case err != nil:
			m.solverFailed(err, m.deciding(index))
		case answer == solver.Sat:
			m.accuse(m.plainest(model, m.violations[index]), m.sites[index])
		case answer == solver.Unsat:
			m.violations, m.sites = nil, nil
		case effort > 0:
			return
		default:
			m.solverFailed(errUndecided, Gap{})
		}
	}
}

func (m *machine) deciding(violation int) Gap {
	at := m.sites[violation]
	return Gap{Detail: "deciding the check here", Stack: m.frames(slices.Compact([]place{at.place, at.userCall}))}
}

// dropAccused drops the obligations of the sites that have a counterexample.
func (m *machine) dropAccused() {
	if len(m.culprits) == 0 {
		return
	}
	var violations []term.T
	var sites []site
	for i, s := range m.sites {
		if !slices.ContainsFunc(m.culprits, func(c culprit) bool { return c.site == s }) {
			violations, sites = append(violations, m.violations[i]), append(sites, s)
		}
	}
	m.violations, m.sites = violations, sites
}

// reportCulprits replays each counterexample, to find the failure that it shows.
func (m *machine) reportCulprits(result *Result) {
	for _, c := range m.culprits {
		started, searched := time.Now(), m.stats
		m.schedule = c.schedule
		failure := m.replayed(c.model)
		m.stats = searched
		m.stats.Replaying += time.Since(started)
		if failure == nil {
			panic(halt{gap: &unreplayed})
		}
		if m.proof != nil {
			failure.Loops, failure.Callees, result.Trusted = m.proof.cutAt, m.proof.replaced, m.proof.trusted
		}
		result.Failures = append(result.Failures, *failure)
	}
}
