package export

import (
	"cmp"
	"encoding/json"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/report"
)

type object = map[string]any

type sarif struct {
	ruleIDs        []string
	rules, results []object
}

// SARIF writes version 2.1.0. Each failure is an error, and each gap a warning.
func SARIF(run report.Run) ([]byte, error) {
	s := sarif{rules: []object{}, results: []object{}}
	for _, t := range run.Tests {
		for _, f := range t.Failures {
			s.addFailure(t, f)
		}
		for _, g := range t.Gaps {
			text := "Test " + fullName(t) + " is inconclusive: " + message(g.Summary, g.Detail) + "."
			s.add("inconclusive-"+g.Cause, g.Summary, cmp.Or(g.Advice, g.Summary), "warning", text, g.Place)
		}
	}
	text, err := json.MarshalIndent(object{"version": "2.1.0", "runs": []object{{
		"tool":       object{"driver": object{"name": "Cupel", "rules": s.rules}},
		"columnKind": "unicodeCodePoints",
		"results":    s.results,
	}}}, "", "  ")
	return append(text, '\n'), err
}

func (s *sarif) addFailure(t report.Test, f report.Failure) {
	text := "Test " + fullName(t) + " fails: " + message(f.Summary, f.Detail) + "."
	const mostInputs = 20
	for _, in := range f.Inputs[:min(len(f.Inputs), mostInputs)] {
		text += "\n" + cmp.Or(in.Name, in.Source+"()") + " = " + in.Value
	}
	result := s.add(f.Kind, f.Summary, "Run `cupel explain "+f.Kind+"`.", "error", text, f.Place)
	var flow []object
	for _, step := range f.Steps {
		flow = append(flow, object{"location": location(step.At), "nestingLevel": step.Depth})
	}
	if flow != nil {
		result["codeFlows"] = []object{{"threadFlows": []object{{"locations": flow}}}}
	}
}

// notMarkup keeps the user's text from being read as a link or a placeholder.
var notMarkup = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, "{", "{{", "}", "}}")

func (s *sarif) add(rule, summary, help, level, text string, place report.Place) object {
	if !slices.Contains(s.ruleIDs, rule) {
		s.ruleIDs = append(s.ruleIDs, rule)
		s.rules = append(s.rules, object{"id": rule, "shortDescription": object{"text": summary}, "help": object{"text": help}})
	}
	result := object{
		"ruleId": rule, "ruleIndex": slices.Index(s.ruleIDs, rule), "level": level,
		"message": object{"text": notMarkup.Replace(text)}, "locations": []object{location(place.At)},
	}
	var frames []object
	for _, f := range place.Stack {
		frames = append(frames, object{"location": location(f)})
	}
	if frames != nil {
		result["stacks"] = []object{{"frames": frames}}
	}
	s.results = append(s.results, result)
	return result
}

func location(f report.Frame) object {
	l := object{}
	if f.Function != "" {
		l["logicalLocations"] = []object{{"fullyQualifiedName": f.Function, "kind": "function"}}
	}
	if f.File == "" || f.Library {
		return l
	}
	uri := url.URL{Path: filepath.ToSlash(pathOf(f))}
	if filepath.IsAbs(uri.Path) {
		uri.Scheme = "file"
	}
	physical := object{"artifactLocation": object{"uri": uri.String()}}
	if f.Line > 0 {
		physical["region"] = object{"startLine": f.Line, "startColumn": f.Character()}
	}
	l["physicalLocation"] = physical
	return l
}
