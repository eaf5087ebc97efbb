package sat

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"
)

func knob(name string, value int) int {
	if n, err := strconv.Atoi(os.Getenv("K_" + name)); err == nil {
		return n
	}
	return value
}

func knobs(name string, o map[string]int) map[string]int {
	for _, f := range strings.Split(os.Getenv("K_"+name), ",") {
		if k, v, ok := strings.Cut(f, "="); ok {
			o[k], _ = strconv.Atoi(v)
		}
	}
	return o
}

var began, tracing = time.Now(), knob("TRACE", 0) != 0

func trace(args ...any) {
	if tracing {
		fmt.Fprintln(os.Stderr, append([]any{time.Since(began).Round(100 * time.Microsecond)}, args...)...)
	}
}
