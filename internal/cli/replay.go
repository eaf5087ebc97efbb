package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"cupel/internal/cache"
	"cupel/internal/front/cargo"
	"cupel/internal/front/clang"
	"cupel/internal/front/compiler"
	"cupel/internal/front/rustc"
	"cupel/internal/replay"
	"cupel/internal/report"
	"cupel/models"
)

// replayer makes the native form of a test's counterexample, or says why there is none.
type replayer func(*test, replay.Case) (replay.Files, error)

// writeReplays only warns of a counterexample that has no native form, as the verdict stands.
func (v *verification) writeReplays(b *built, t *test, account *report.Test) error {
	name := t.name
	if name == "main" && len(v.files) > 0 {
		name = strings.TrimSuffix(filepath.Base(v.files[0]), filepath.Ext(v.files[0]))
	}
	for i := 0; v.replayFolder != "" && i < len(t.result.Failures); i++ {
		files, err := b.replayer(t, replay.Case{Test: t.name, Failure: t.result.Failures[i], Root: v.replayFolder})
		if err != nil {
			conclude(os.Stderr, fmt.Errorf("%s has no replay: %w", t.name, err))
		} else if account.Failures[i].Replay, err = files.Save(v.replayFolder, name); err != nil {
			return fmt.Errorf("--replay: %w", err)
		}
	}
	return nil
}

var errUnmarked = errors.New("only a function that is marked as a test can be built as one; write a #[cupel::test] that calls it")

func (v *verification) replayerOfFiles(ctx context.Context, store *cache.Cache, b *built) replayer {
	return func(t *test, c replay.Case) (replay.Files, error) {
		switch {
		case len(v.rules.Stubs)+len(v.rules.Havoc) > 0 || t.options.Contracts != nil:
			return nil, errors.New("a native build has no stubs, and knows no function by its contract")
		case v.rules.Triple != "" || v.rules.BigEndian || v.rules.FixedPoint:
			return nil, errors.New("it is for another machine")
		case len(v.files) == 1 && isRust(v.files[0]):
			return v.replayRustFile(ctx, store, t, c)
		case slices.ContainsFunc(v.files, func(path string) bool { return !isCFamily(path) }):
			return nil, errors.New("the files are not all C and C++, nor one of Rust")
		}
		cc, err := clang.Find(ctx, store)
		if err != nil {
			return nil, err
		}
		how := replay.C{Program: b.program, Modules: b.modules, Entry: t.entry, Compiler: cc.Path, Options: v.rules.Options}
		for _, path := range v.files {
			how.Sources = append(how.Sources, replay.Source{Path: path, Flags: slices.Concat(v.ownFlags[path], v.rules.Flags, v.clangFlags())})
		}
		if how.Include, err = models.Include(store); err != nil {
			return nil, err
		}
		return c.C(how)
	}
}

func (v *verification) replayRustFile(ctx context.Context, store *cache.Cache, t *test, c replay.Case) (replay.Files, error) {
	if v.auto || !strings.HasPrefix(t.entry.Name, "cupel ") {
		return nil, errUnmarked
	}
	toolchain, err := v.openRust(ctx, store, "")
	if err != nil {
		return nil, err
	}
	flags, err := toolchain.NativeFlags(ctx, store)
	if err != nil {
		return nil, err
	}
	flags = slices.Concat(rustc.WithDefaults(v.compilerFlags, v.files[0]), flags, []string{compiler.Operand(v.files[0])})
	return c.Rust(replay.Rust{Flags: flags, HasSanitizer: toolchain.HasSanitizer()})
}

func (p *project) replayerOf(ctx context.Context, store *cache.Cache, toolchain *rustc.Toolchain, target cargo.Target) replayer {
	return func(_ *test, c replay.Case) (replay.Files, error) {
		if p.auto {
			return nil, errUnmarked
		}
		flags, err := toolchain.NativeFlags(ctx, store)
		if err != nil {
			return nil, err
		}
		args := []string{"--manifest-path=" + report.Shorten(target.Manifest), "--lib"}
		if target.Kind != "lib" {
			args[1] = "--" + target.Kind + "=" + target.Name
		}
		if len(target.Features) > 0 {
			args = append(args, "--features="+strings.Join(target.Features, ","))
		}
		for _, flag := range p.passed {
			if flag == "--offline" || flag == "--locked" || flag == "--frozen" || strings.HasPrefix(flag, "--config=") {
				args = append(args, flag)
			}
		}
		return c.Rust(replay.Rust{Flags: flags, HasSanitizer: toolchain.HasSanitizer(), Cargo: append(args, "--no-default-features", "--target="+toolchain.Target)})
	}
}
