package export

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"fmt"

	"cupel/internal/report"
)

var (
	//go:embed page.css
	style string
	//go:embed page.js
	script string
)

// page lets nothing run or load but its own script and style. The data is JSON, in which the encoder
// leaves no "<", and the script puts it into the document only as text.
const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src '%s'; style-src '%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Cupel report</title>
<style>%s</style>
<body>
<noscript>This report needs JavaScript.</noscript>
<script type="application/json" id="data">%s</script>
<script>%s</script>
`

// HTML writes one page that holds the run and the sources that it mentions.
func HTML(run report.Run) ([]byte, error) {
	sources, paths := map[string]string{}, map[string]string{}
	include := func(path string) {
		if text, ok := report.Source(path); ok {
			sources[path] = text
		}
	}
	for path := range run.Coverage {
		include(path)
	}
	for _, f := range framesOf(run) {
		if key := f.Directory + "\n" + f.File; paths[key] == "" && f.File != "" && !f.Library {
			paths[key] = pathOf(f)
			include(paths[key])
		}
	}
	data, err := json.Marshal(object{"run": run, "sources": sources, "paths": paths})
	return fmt.Appendf(nil, page, allowance(script), allowance(style), style, data, script), err
}

func framesOf(run report.Run) (frames []report.Frame) {
	for _, t := range run.Tests {
		for _, f := range t.Failures {
			frames = append(frames, f.Stack...)
			for _, step := range f.Steps {
				frames = append(frames, step.At)
			}
		}
		for _, g := range t.Gaps {
			frames = append(frames, g.Stack...)
		}
		for _, c := range t.Covers {
			frames = append(frames, c.At)
		}
	}
	return frames
}

func allowance(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
