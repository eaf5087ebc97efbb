// Package shard divides a run's tests among the tasks of a cluster's job.
//
// Every task builds the same program and lists the same tests, and takes each Nth one, so the tasks
// need not talk. Each also digests the whole plan, so that results which are not of one run cannot
// be merged into a pass.
package shard

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"cupel/internal/cache"
)

const mostShards = 1 << 20

// Shard is one task's part. The zero value takes every test.
type Shard struct {
	Number int    `json:"number"` // from 1
	Count  int    `json:"count"`
	Tests  int    `json:"tests"` // in all the shards together
	Plan   string `json:"plan"`
}

// Parse reads K/N.
func Parse(text string) (Shard, error) {
	k, n, _ := strings.Cut(text, "/")
	number, _ := strconv.Atoi(k)
	count, _ := strconv.Atoi(n)
	s := Shard{Number: number, Count: count}
	if !s.isValid() {
		return Shard{}, errors.New("give K/N, where K is from 1 to N")
	}
	return s, nil
}

func (s Shard) isValid() bool { return 1 <= s.Number && s.Number <= s.Count && s.Count <= mostShards }

func (s Shard) String() string { return fmt.Sprintf("shard %d of %d", s.Number, s.Count) }

// OfJob returns the shard that a scheduler's variables give this task, if they give one.
func OfJob(getenv func(string) string) (s Shard, err error) {
	number := func(name, otherwise string) int {
		n, bad := strconv.Atoi(cmp.Or(getenv(name), otherwise))
		if bad != nil && err == nil {
			err = fmt.Errorf("%s is %q, and not a number; give --shard K/N", name, getenv(name))
		}
		return n
	}
	switch {
	case getenv("SLURM_ARRAY_TASK_ID") != "":
		first, step := number("SLURM_ARRAY_TASK_MIN", ""), max(1, number("SLURM_ARRAY_TASK_STEP", "1"))
		s = Shard{Number: (number("SLURM_ARRAY_TASK_ID", "")-first)/step + 1, Count: number("SLURM_ARRAY_TASK_COUNT", "")}
		if last := number("SLURM_ARRAY_TASK_MAX", ""); err == nil && (first+(s.Count-1)*step != last || !s.isValid()) {
			err = errors.New("the indices of this Slurm array are not evenly spaced; use a range such as --array=1-4, or give --shard K/N")
		}
	case getenv("JOB_COMPLETION_INDEX") == "":
	case getenv("CUPEL_SHARDS") == "":
		err = errors.New("an indexed Job does not tell its pods how many they are; set CUPEL_SHARDS to its completions, or give --shard 1/1")
	default:
		s = Shard{Number: number("JOB_COMPLETION_INDEX", "") + 1, Count: number("CUPEL_SHARDS", "")}
		if err == nil && !s.isValid() {
			err = errors.New("JOB_COMPLETION_INDEX must be less than CUPEL_SHARDS")
		}
	}
	return s, err
}

// Include adds to the plan something that all the tasks must agree on.
func (s *Shard) Include(parts ...string) { s.Plan = cache.Key(append(parts, s.Plan)...) }

// Takes adds the next test to the plan, and reports whether it is this shard's.
func (s *Shard) Takes(name string) bool {
	s.Include(name)
	s.Tests++
	return s.Count == 0 || (s.Tests-1)%s.Count == s.Number-1
}

// Part is what one task reported.
type Part[T any] struct {
	File string
	Shard
	Results []T
}

// Join returns the results in the order of one whole run, or else says why the parts are not that.
func Join[T any](parts []Part[T]) (all []T, err error) {
	first, byNumber := parts[0], map[int]Part[T]{}
	for _, p := range parts {
		switch earlier, repeated := byNumber[p.Number]; {
		case !p.isValid():
			return nil, fmt.Errorf("%s is not the report of a shard; run with --shard K/N and --json", p.File)
		case p.Count != first.Count:
			return nil, fmt.Errorf("%s is %s, but %s is %s", first.File, first.Shard, p.File, p.Shard)
		case p.Plan != first.Plan || p.Tests != first.Tests:
			return nil, fmt.Errorf("%s and %s are not of one run: their code, tests, checks or Cupel differ", first.File, p.File)
		case repeated:
			return nil, fmt.Errorf("%s and %s are both %s", earlier.File, p.File, p.Shard)
		case p.Tests < 1 || len(p.Results) != (p.Tests+p.Count-p.Number)/p.Count:
			return nil, fmt.Errorf("%s does not hold the tests of %s", p.File, p.Shard)
		}
		byNumber[p.Number] = p
	}
	var missing []string
	for number := 1; number <= first.Count && len(missing) < 20; number++ {
		if _, ok := byNumber[number]; !ok {
			missing = append(missing, strconv.Itoa(number))
		}
	}
	if missing != nil {
		return nil, fmt.Errorf("of %d shards, there is no report of %s", first.Count, strings.Join(missing, ", "))
	}
	for i := range first.Tests {
		all = append(all, byNumber[i%first.Count+1].Results[i/first.Count])
	}
	return all, nil
}
