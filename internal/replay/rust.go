package replay

import (
	"fmt"
	"strings"

	"github.com/kballard/go-shellquote"

	"cupel/internal/check"
	"cupel/internal/engine"
	"cupel/internal/ir"
)

// Rust says how to build a marked test natively.
type Rust struct {
	Flags        []string // for rustc, on the user's own crates
	HasSanitizer bool     // the toolchain has AddressSanitizer's runtime
	Cargo        []string // what makes `cargo test` build the test's target; nil for a single file
}

// Rust returns a #[test], which the attribute of the symbolic test includes beside it when asked to.
func (c Case) Rust(how Rust) (Files, error) {
	var r rustChoices
	if err := r.add(c.Failure.Inputs, true); err != nil {
		return nil, err
	}
	split := strings.LastIndex(c.Test, ":") + 1
	module, name := c.Test[:split], c.Test[split:]
	files := Files{"replay.rs": c.heading(r.unreplayed) + fmt.Sprintf(`
#[test]
fn replay_%s() {
    extern crate cupel_native;
    use cupel_native::Choice::*;
    const CHOICES: &[cupel_native::Choice] = &[
%s    ];
    cupel_native::replay(CHOICES, __cupel_%[1]s);
}
`, name, &r.text)}

	commands := []string{`export CUPEL_REPLAY="$here/replay.rs"`}
	if how.HasSanitizer && check.Of(check.Bounds, check.Dangling, check.BadFree, check.DoubleFree, check.Overlap).Has(c.Failure.Kind) {
		how.Flags = append(how.Flags, "-Zsanitizer=address")
		commands = append(commands, "export RUSTC_BOOTSTRAP=1 ASAN_OPTIONS=detect_leaks=0 # a stable rustc offers its sanitizer only so")
	}
	flags, filter := shellquote.Join(append(how.Flags, `--cfg=cupel_replay="`+name+`"`)...), shellquote.Join("--exact", module+"replay_"+name, "--nocapture")
	if how.Cargo == nil {
		commands = append(commands, `"${RUSTC:-rustc}" --test -g -o "$out/replay" `+flags, `"$out/replay" `+filter)
	} else {
		files["rustc.sh"] = `#!/bin/sh
# Compiles the workspace's own crates with their symbolic tests, but for build scripts and macros.
case " $* " in *" --target "*) ;; *) exec "$@" ;; esac
exec "$@" ` + flags + "\n"
		commands = append(commands, `RUSTC_WORKSPACE_WRAPPER="$here/rustc.sh" cargo test `+shellquote.Join(how.Cargo...)+" -- "+filter)
	}
	var err error
	files[scriptName], err = c.script(commands...)
	return files, err
}

type rustChoices struct {
	text       strings.Builder
	unreplayed []string
}

// add lists the choices that the cupel crate made, each group under the value that it stands for.
func (r *rustChoices) add(inputs []engine.Input, explained bool) error {
	for _, in := range inputs {
		isOurs := len(in.Stack) > 0 && strings.HasSuffix(in.Stack[0].File, ".rs") && !strings.Contains(in.Stack[0].File, "/runtime/src/") &&
			(strings.HasPrefix(in.Source, "__cupel_any_") || in.Source == "__cupel_havoc")
		if explained && (isOurs || in.Text != "") {
			fmt.Fprintf(&r.text, "        // %s\n", valueOf(in))
		}
		switch {
		case in.Text != "":
			if err := r.add(in.Parts, false); err != nil {
				return err
			}
		case !isOurs:
			r.unreplayed = append(r.unreplayed, originOf(in))
		case in.Scalar.Kind != ir.Void:
			fmt.Fprintf(&r.text, "        Bits(%#x),\n", in.Bits)
		case uint64(len(in.Bytes)) < in.Size:
			return errTooLong
		default:
			fmt.Fprintf(&r.text, "        Bytes(b\"%s\"),\n", byteString(in.Bytes, `\x%02x`))
		}
	}
	return nil
}

// originOf names the library function that the user called, and that made a choice.
func originOf(in engine.Input) string {
	origin := in.Source
	for _, frame := range in.Stack {
		if !frame.Module.Library {
			break
		}
		origin = frame.Function
	}
	return origin
}
