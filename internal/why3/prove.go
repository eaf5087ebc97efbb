package why3

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// session runs Why3 on one document.
type session struct {
	program, folder string
}

// Answer is what a prover said of a goal.
type Answer struct {
	Goal
	Result string // Why3's words
}

// Decide returns the goals of a document's one subject that a prover does not prove in so many
// seconds each. If it proves them all, Decide tells whether it also proves the doubt.
func Decide(ctx context.Context, document *Document, prover string, seconds int) (unproved []Answer, isVacuous bool, err error) {
	s, err := open(ctx, document)
	if err != nil {
		return nil, false, err
	}
	defer func() { err = cmp.Or(err, s.close()) }()
	answers, err := s.prove(ctx, prover, seconds, document.Goals)
	if unproved = slices.DeleteFunc(answers, Answer.isProved); len(unproved) > 0 || err != nil {
		return unproved, false, err
	}
	// A contradiction is found at once or not at all, and a sound doubt uses all its time.
	answers, err = s.prove(ctx, prover, 1, document.Doubts)
	return nil, slices.ContainsFunc(answers, Answer.isProved), err
}

func (a Answer) isProved() bool { return a.Result == "valid" }

// open saves a document, and has Why3 find its provers. The caller must close the session.
func open(ctx context.Context, document *Document) (*session, error) {
	program, err := exec.LookPath("why3")
	if err != nil {
		return nil, errors.New("why3 was not found; install it and z3 (apt-get install why3 z3, or opam install why3)")
	}
	folder, err := os.MkdirTemp("", "cupel-why3-")
	if err != nil {
		return nil, err
	}
	s := &session{program, folder}
	if err = os.WriteFile(s.file(), []byte(document.Text), 0o600); err == nil {
		_, err = s.run(ctx, "config", "detect")
	}
	if err != nil {
		return nil, errors.Join(err, s.close())
	}
	return s, nil
}

// close removes the session's files.
func (s *session) close() error { return os.RemoveAll(s.folder) }

func (s *session) file() string { return filepath.Join(s.folder, "goals.mlw") }

// run returns what Why3 wrote even if it failed, as it does whenever a goal is not proved.
func (s *session) run(ctx context.Context, args ...string) (string, error) {
	command := exec.CommandContext(ctx, s.program, append([]string{"-C", filepath.Join(s.folder, "why3.conf")}, args...)...)
	command.WaitDelay = time.Second
	out, err := command.CombinedOutput()
	if err != nil {
		err = fmt.Errorf("why3 failed: %w\n%s", err, bytes.TrimSpace(out))
	}
	return string(out), cmp.Or(context.Cause(ctx), err)
}

// prove gives a prover so many seconds for each of some goals of one module.
func (s *session) prove(ctx context.Context, prover string, seconds int, goals []Goal) ([]Answer, error) {
	if len(goals) == 0 {
		return nil, nil
	}
	args := []string{"prove", "--prover=" + prover, "--timelimit=" + strconv.Itoa(seconds), s.file(), "-T", goals[0].Module}
	for _, g := range goals {
		args = append(args, "-G", g.Name)
	}
	out, err := s.run(ctx, args...)
	results := map[string]string{}
	// Z3's own timer may end it first, which Why3 takes for a failure.
	answer := regexp.MustCompile(`(?m)^Goal (\w+)\.\nProver result is: ([A-Za-z ]+).*(\n.*\n.*output:\n *timeout$)?`)
	for _, match := range answer.FindAllStringSubmatch(out, -1) {
		if results[match[1]] = strings.ToLower(strings.TrimSpace(match[2])); match[3] != "" {
			results[match[1]] = "timeout"
		}
	}
	var answers []Answer
	for _, g := range goals {
		result, answered := results[g.Name]
		if !answered {
			return answers, cmp.Or(err, fmt.Errorf("why3 gave no answer for the goal %s", g.Name))
		}
		answers = append(answers, Answer{g, result})
	}
	return answers, nil
}
