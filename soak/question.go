package main

import (
	"fmt"

	"cupel/internal/report"
)

// question is an entry point that runs a program on some of its inputs, and asserts the native results.
type question struct {
	Entry   string
	Allowed uint64 // a bit for each input
	Faulty  int    // an input that has a fault, and so no result to assert
	Changed int    // an input whose asserted result is wrong
	Covers  []int  // inputs that must get to the end, which shows a proof that lost some

	verdict string
}

const (
	noInput = inputs
	covers  = 8 // in each proof
)

// ask returns a question that must be verified, and one that must fail for just one input.
// Bitcode has no sanitizer's checks, and may have lost a fault, so it is asked only of results.
func (p *program) ask(ofFaults bool) (questions []question) {
	holds := question{Entry: p.Name + "_holds", Faulty: noInput, Changed: noInput, verdict: "verified"}
	for _, input := range p.sound {
		holds.Allowed |= 1 << input
	}
	breaks := holds
	breaks.Entry, breaks.verdict = p.Name+"_breaks", "failed"
	if len(p.sound) > 0 {
		for _, i := range p.random.Perm(len(p.sound))[:min(covers, len(p.sound))] {
			holds.Covers = append(holds.Covers, p.sound[i])
		}
		questions = append(questions, holds)
	}
	switch {
	case ofFaults && len(p.faulty) > 0:
		breaks.Faulty = pick(p.random, p.faulty...)
		breaks.Allowed |= 1 << breaks.Faulty
	case len(p.sound) > 0:
		breaks.Changed = pick(p.random, p.sound...)
	default:
		return nil
	}
	return append(questions, breaks)
}

// outcome is the judgement of one answer.
type outcome string

const (
	proved    outcome = "verified"
	found     outcome = "failed"
	outOfTime outcome = "inconclusive: time"
	wrong     outcome = "wrong"
	crashed   outcome = "crashed"
)

func (o outcome) isRight() bool   { return o == proved || o == found }
func (o outcome) isFinding() bool { return !o.isRight() && o != outOfTime }

// judge also says what is amiss, if anything is. Every program is within what Cupel models, so only
// time excuses the lack of a verdict.
func (q question) judge(answer report.Test) (outcome, string) {
	if answer.Verdict == "inconclusive" {
		for _, gap := range answer.Gaps {
			if gap.Cause != "time" {
				return outcome("inconclusive: " + gap.Cause), gap.Summary + ": " + gap.Detail
			}
		}
		return outOfTime, ""
	}
	if answer.Verdict != q.verdict {
		detail := fmt.Sprintf("%s, not %s", answer.Verdict, q.verdict)
		for _, failure := range answer.Failures {
			detail += fmt.Sprintf(": %s [%s]", failure.Summary, failure.Kind)
		}
		return wrong, detail
	}
	satisfied := 0
	for _, cover := range answer.Covers {
		if cover.Status == "satisfied" {
			satisfied++
		}
	}
	if satisfied != len(q.Covers) {
		return wrong, "verified, without every input getting to the end"
	}
	return outcome(q.verdict), ""
}
