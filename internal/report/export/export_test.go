package export

import (
	"encoding/json"
	"encoding/xml"
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"cupel/internal/report"
)

const (
	markup   = `</script><img src=x onerror="alert(1)"><!-- ]]> & [a](b) {0}`
	fileName = "é <b>#1 100%.c"
)

// awkwardRun has markup in every name and text.
func awkwardRun(t *testing.T) report.Run {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, fileName), []byte("// "+markup+"\nint é = 1;\n"), 0o666); err != nil {
		t.Fatal(err)
	}
	at := report.Frame{Function: markup, File: fileName, Directory: folder, Line: 2, Column: 10}
	place := report.Place{At: at, Stack: []report.Frame{at}}
	marks := []report.Mark{
		{Site: report.Site{Line: 1}, Function: "f\nend_of_record", Reach: "reached", Tests: 1},
		{Site: report.Site{Line: 2}, Reach: "excluded"},
	}
	return report.Run{Coverage: report.Coverage{at.Path(): marks}, Tests: []report.Test{
		{Name: markup, Verdict: "failed", Covers: []report.Cover{}, Gaps: []report.Gap{}, Failures: []report.Failure{{
			Kind: "assertion", Summary: "assertion failed", Detail: markup + "\x00", Place: place, Inputs: []report.Input{{Name: "x", Value: markup}},
			Steps: []report.Moment{
				{At: at, Number: 1, Variables: []report.Variable{{Name: "count", Value: "41"}}},
				{At: at, Number: 2, Variables: []report.Variable{{Name: "count", Value: "42"}}},
			},
		}}},
		{Name: "slow", Verdict: "inconclusive", Failures: []report.Failure{}, Gaps: []report.Gap{{Cause: "time", Summary: "time ran out", Place: place}}},
	}}
}

func written(t *testing.T, write func(report.Run) ([]byte, error), run report.Run) []byte {
	data, err := write(run)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestJUnit(t *testing.T) {
	var got struct {
		Cases []struct {
			Name    string `xml:"name,attr"`
			Failure string `xml:"failure"`
			Error   string `xml:"error"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(written(t, JUnit, awkwardRun(t)), &got); err != nil || len(got.Cases) != 2 {
		t.Fatal(got, err)
	}
	if c := got.Cases; c[0].Name != markup || !strings.Contains(c[0].Failure, "x = "+markup) || !strings.Contains(c[1].Error, "time ran out") {
		t.Errorf("got %q", c)
	}
}

func TestSARIF(t *testing.T) {
	var got struct {
		Runs []struct {
			Results []struct {
				Level     string
				Message   struct{ Text string }
				Locations []struct {
					PhysicalLocation struct {
						ArtifactLocation struct{ URI string }
						Region           struct{ StartLine, StartColumn int }
					}
				}
			}
		}
	}
	if err := json.Unmarshal(written(t, SARIF, awkwardRun(t)), &got); err != nil {
		t.Fatal(err)
	}
	results := got.Runs[0].Results
	at := results[0].Locations[0].PhysicalLocation
	if !strings.HasSuffix(at.ArtifactLocation.URI, "/%C3%A9%20%3Cb%3E%231%20100%25.c") || at.Region.StartLine != 2 || at.Region.StartColumn != 9 {
		t.Errorf("the fault is at %v", at)
	}
	if !strings.Contains(results[0].Message.Text, `\[a\](b) {{0}}`) || results[0].Level != "error" || results[1].Level != "warning" {
		t.Errorf("got %v", results)
	}
}

func TestLCOVKeepsANameOnItsLine(t *testing.T) {
	if got := string(written(t, LCOV, awkwardRun(t))); strings.Count(got, "\nend_of_record") != 1 || !strings.Contains(got, "DA:1,1\nDA:2,0\nLF:2\nLH:1\n") {
		t.Error(got)
	}
}

func TestThePageInABrowser(t *testing.T) {
	browser, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("chromium is not installed")
	}
	run, folder := awkwardRun(t), t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "index.html"), written(t, HTML, run), 0o666); err != nil {
		t.Fatal(err)
	}
	file := strings.NewReplacer("%", "%25", "#", "%23").Replace(run.Tests[0].Failures[0].At.Path())
	for address, wanted := range map[string][]string{
		"test=0&step=0": {"step 1 of 2", `class="value">41<`, `class="line here"`, "<h2>" + markup},
		"file=" + file:  {`class="line excluded"`, `<span class="keyword">int</span>`, `class="comment">// ` + markup, fileName + "</h2>"},
	} {
		dom, err := exec.CommandContext(t.Context(), browser, "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
			"--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir="+t.TempDir(), "--dump-dom", "file://"+folder+"/index.html#"+address).Output()
		_, shown, drawn := strings.Cut(string(dom), "<header>")
		if err != nil || !drawn || strings.Contains(shown, "<img") || strings.Contains(shown, "<b>#") {
			t.Fatalf("%s: %v\n%s", address, err, shown)
		}
		for _, text := range wanted {
			if !strings.Contains(html.UnescapeString(shown), text) {
				t.Errorf("%s lacks %s:\n%s", address, text, shown)
			}
		}
	}
}
