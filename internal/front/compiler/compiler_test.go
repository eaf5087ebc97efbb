package compiler

import (
	"errors"
	"strings"
	"testing"
	"time"
)

func TestOnlyARefusalIsAnError(t *testing.T) {
	for _, c := range []struct {
		script     string
		limit      time.Duration
		want       string
		unfinished bool
	}{
		{"echo no >&2; exit 1", time.Hour, "sh failed on a.c:\nno", false},
		{"echo warning >&2; kill -9 $$", time.Hour, "sh did not finish a.c: signal: killed\nwarning", true},
		{"exit 101", time.Hour, "exit status 101", true},
		{"exec sleep 600", time.Millisecond, "it was stopped after 1ms", true},
	} {
		_, err := Run(Allow(t.Context(), c.limit), "sh", "a.c", nil, "-c", c.script)
		if err == nil || !strings.Contains(err.Error(), c.want) || errors.As(err, new(*Unfinished)) != c.unfinished {
			t.Errorf("%s: got %#v", c.script, err)
		}
	}
}
