package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"text/template"

	"github.com/rogpeppe/go-internal/txtar"
)

// BenchmarkGrowth times each command at a usual size and at ten times that. A workload is a template
// of an archive, whose comment has the size, any commands to prepare with, and last the one to time.
func BenchmarkGrowth(b *testing.B) {
	workloads := template.Must(template.New("").Funcs(template.FuncMap{
		"add": func(x, y int) int { return x + y },
		"mod": func(x, y int) int { return x % y },
	}).ParseGlob("growth/*.txtar"))
	files, _ := filepath.Glob("growth/*.txtar")
	for _, file := range files {
		expand := func(size int) *txtar.Archive {
			var text strings.Builder
			if err := workloads.ExecuteTemplate(&text, filepath.Base(file), size); err != nil {
				b.Fatal(err)
			}
			return txtar.Parse([]byte(text.String()))
		}
		var usual int
		if _, err := fmt.Sscanf(string(expand(1).Comment), "# %d", &usual); err != nil {
			b.Fatalf("%s does not start with its size: %v", file, err)
		}
		for _, size := range []int{usual, 10 * usual} {
			b.Run(fmt.Sprint(strings.TrimSuffix(filepath.Base(file), ".txtar"), "/", size), func(b *testing.B) {
				timeWorkload(b, expand(size))
			})
		}
	}
}

func timeWorkload(b *testing.B, workload *txtar.Archive) {
	folder := b.TempDir()
	checkout, err := filepath.Abs("..")
	if err == nil {
		err = txtar.Write(workload, folder)
	}
	if err != nil {
		b.Fatal(err)
	}
	run := func(line string) {
		command := exec.CommandContext(b.Context(), "sh", "-c", line)
		command.Dir, command.Env = folder, append(os.Environ(), "CUPEL_CACHE=off", fmt.Sprintf("PATH=%[1]s/bin:%[1]s/scripts:%s", checkout, os.Getenv("PATH")))
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%s: %v\n%.2000s", line, err, output)
		}
	}
	lines := strings.Split(strings.TrimSpace(string(workload.Comment)), "\n")
	for _, line := range lines[:len(lines)-1] {
		run(line)
	}
	for b.Loop() {
		run(lines[len(lines)-1])
	}
}
