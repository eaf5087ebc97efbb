package shard

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestAllTheShardsAndNoFewerJoinIntoTheRun(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		names, count := rapid.SliceOfN(rapid.String(), 1, 30).Draw(t, "names"), rapid.IntRange(1, 8).Draw(t, "count")
		var parts []Part[string]
		for k := range count {
			part := Part[string]{File: fmt.Sprint(k), Shard: Shard{Number: k + 1, Count: count}}
			for _, name := range names {
				if part.Takes(name) {
					part.Results = append(part.Results, name)
				}
			}
			parts = append(parts, part)
		}
		parts = rapid.Permutation(parts).Draw(t, "order")
		if all, err := Join(parts); err != nil || !slices.Equal(all, names) {
			t.Fatalf("got %q, %v", all, err)
		}
		if count == 1 {
			return
		}
		if _, err := Join(parts[1:]); err == nil {
			t.Error("a shard is missing")
		}
		parts[0].Results = append(parts[0].Results, "another")
		if _, err := Join(parts); err == nil {
			t.Error("a shard has a test too many")
		}
	})
}

func TestAnUnevenArrayIsRefused(t *testing.T) {
	given := map[string]string{"ID": "2", "MIN": "1", "MAX": "7", "COUNT": "3"} // --array=1,2,7
	if s, err := OfJob(func(name string) string { return given[name[len("SLURM_ARRAY_TASK_"):]] }); err == nil {
		t.Errorf("got %v", s)
	}
}
