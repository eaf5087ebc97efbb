package replay

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"cupel/internal/check"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
	"cupel/internal/ir"
	"cupel/internal/link"
)

// C says how a program of C and C++ was built.
type C struct {
	Program *link.Program
	Modules []*ir.Module
	Entry   *ir.Symbol

	Compiler string
	Sources  []Source // one for each module
	Include  string   // the folder of Cupel's headers
	Options  clang.Options
}

// Source is a file and the user's flags for it.
type Source struct {
	Path  string
	Flags []string
}

// staticEntry is a pointer that is added to the source of an entry point which no other file can name.
const staticEntry = "cupel_entry"

// C returns a C file, and a script that builds it with the user's sources and the sanitizers.
func (c Case) C(how C) (Files, error) {
	entry, err := how.Entry.Func()
	if err != nil {
		return nil, err
	}
	w := &cWriter{C: how, sources: map[string]bool{}, calls: map[string]int{}, failing: map[string][]int{}}
	for _, in := range c.Failure.Inputs {
		if err := w.addInput(in); err != nil {
			return nil, err
		}
	}
	w.addBodiless()
	w.addFailures()
	w.addStart(entry)
	files := Files{"native.h": nativeHeader, "replay.c": c.heading(w.unreplayed) + `
static const struct input { const char *source; unsigned long size; const char *bytes; } inputs[] = {
` + w.inputs.String() + "  {0},\n};\n\n#include \"native.h\"\n\n" + w.functions.String()}

	commands := []string{
		`cc=${CC:-` + shellquote.Join(filepath.Base(how.Compiler)) + `}`,
		`flags="-g -O0 -ffp-contract=off -Wno-everything -fno-sanitize-recover=all ` + sanitizers(c.Failure.Kind, how.Options) + `"`,
		`"$cc" $flags -fno-sanitize=function -c "$here/replay.c" -o "$out/replay.o"`,
	}
	linking, headers := []string{`"$cc" $flags "$out"/*.o -o "$out/replay" -lm -pthread`}, []string{"cupel.h"}
	for i, source := range how.Sources {
		command, preludes := w.compilation(i, entry)
		commands, headers = append(commands, command), append(headers, preludes...)
		if clang.IsCXX(source.Path) && !slices.Contains(linking, "--driver-mode=g++") {
			linking = append(linking, "--driver-mode=g++")
		}
	}
	for _, name := range w.wrapped {
		linking = append(linking, "-Wl,--wrap="+name)
	}
	if len(how.Sources) > 1 {
		linking = append(linking, "-Wl,--allow-multiple-definition") // a project may hold several programs
	}
	if files[scriptName], err = c.script(append(commands, strings.Join(linking, " ")+" ${LDFLAGS:-}", `"$out/replay"`)...); err != nil {
		return nil, err
	}
	return files, files.addHeaders(how.Include, headers)
}

// compilation returns the command that compiles a source, and the headers that it puts first.
func (w *cWriter) compilation(i int, entry *ir.Func) (command string, preludes []string) {
	source := w.Sources[i]
	if clang.IsCXX(source.Path) {
		preludes = append(preludes, "cupel_prelude.h")
	}
	if w.Options.Prelude != "" {
		preludes = append(preludes, w.Options.Prelude)
	}
	flags := slices.DeleteFunc(slices.Clone(source.Flags), func(flag string) bool { return clang.IsOtherLanguages(flag, source.Path) })
	command = strings.TrimSpace(`"$cc" `+shellquote.Join(flags...)) + fmt.Sprintf(` $flags -D__CUPEL__ -isystem "$here/include" -c -o "$out/%03d.o"`, i)
	for _, name := range preludes {
		command += ` -include "$here/include/` + name + `"`
	}
	path := shellquote.Join(compiler.Operand(source.Path))
	if w.Entry.Linkage != ir.Local || w.Entry.Module != w.Modules[i] {
		return command + " " + path, preludes
	}
	pointer := fmt.Sprintf("void *%s = (void *)%s;", staticEntry, entry.Debug.Locate(0)[0].Function)
	language := map[bool]string{false: "c", true: "c++"}[clang.IsCXX(source.Path)]
	return fmt.Sprintf("echo %s | %s -include %s -x %s -", shellquote.Join(pointer), command, path, language), preludes
}

// sanitizers chooses by the fault, as some cannot be combined.
func sanitizers(kind check.Kind, options clang.Options) string {
	flags := "-fsanitize=address,undefined,float-cast-overflow"
	switch kind {
	case check.Uninitialised:
		flags = "-fsanitize=memory -fsanitize-memory-track-origins"
	case check.DataRace, check.LockMisuse:
		flags = "-fsanitize=thread"
	case check.UnsignedOverflow:
		flags += ",unsigned-integer-overflow"
	case check.Conversion:
		flags += ",implicit-conversion"
	}
	for off, names := range [...]string{check.Overflow: "signed-integer-overflow", check.Shift: "shift", check.Alignment: "alignment", check.FloatToInt: "float-cast-overflow"} {
		if names != "" && options.Disabled.Has(check.Kind(off)) {
			flags += " -fno-sanitize=" + names
		}
	}
	if options.Narrow {
		flags += " -m32"
	}
	return flags
}

// addHeaders copies some of Cupel's headers, and those of its own that they include.
func (f Files) addHeaders(folder string, names []string) error {
	for _, name := range names {
		if _, done := f["include/"+name]; done {
			continue
		}
		text, err := os.ReadFile(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		f["include/"+name] = string(text)
		var included []string
		for line := range strings.Lines(string(text)) {
			if rest, ok := strings.CutPrefix(line, "#include "); ok && strings.HasPrefix(rest[1:], "cupel") {
				included = append(included, strings.Trim(rest, "<>\"\n"))
			}
		}
		if err := f.addHeaders(folder, included); err != nil {
			return err
		}
	}
	return nil
}
