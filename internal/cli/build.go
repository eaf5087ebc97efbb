package cli

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"cupel/internal/cache"
	"cupel/internal/compat"
	"cupel/internal/crash"
	"cupel/internal/files"
	"cupel/internal/front/clang"
	"cupel/internal/front/llvm"
	"cupel/internal/front/rewrite"
	"cupel/internal/front/rustc"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/proof/contract"
	"cupel/internal/results"
	"cupel/models"
	"cupel/models/sysroot"
)

// built is the user's files, compiled and linked.
type built struct {
	program  *link.Program
	modules  []*ir.Module
	anyOrder func() (*link.Program, error) // for Rust: the program with its hash tables in any order
	folded   []clang.FoldedFault
	waivers  map[*ir.Module]rewrite.Waivers
	hollow   []string // the functions given to --havoc

	lacksFileLocals bool

	localCrates   func() ([]*ir.Module, error) // nil if the modules are all the user's code
	replayer      replayer
	results       *results.Cache // nil if there is no cache
	positionRules any

	contracts *contract.Set // nil unless they were asked for
}

func (s *sources) build(ctx context.Context, store *cache.Cache) (*built, error) {
	options := s.rules.Options
	options.Flags = slices.Concat(options.Flags, s.clangFlags())
	options.Calls = slices.Concat(options.Calls, s.rules.Havoc)
	for _, pair := range s.rules.Stubs {
		options.Calls = append(options.Calls, pair[0])
	}
	if !options.IsHost() {
		var err error
		if options.Sysroot, err = sysroot.Folder(store); err != nil {
			return nil, err
		}
	}
	b, err := s.buildWith(ctx, store, options)
	if err != nil {
		return nil, err
	}
	if b.revise(&options, &s.rules) {
		if b, err = s.buildWith(ctx, store, options); err != nil {
			return nil, err
		}
	}
	if err = b.rearrange(&s.rules); err == nil && options.Contracts {
		b.contracts, err = contract.Find(b.program, b.modules)
	}
	return b, err
}

// revise changes the options that a first build has shown to be wrong, and reports whether any was.
func (b *built) revise(options *clang.Options, rules *compat.Rules) (changed bool) {
	if !options.DynamicRounding && b.program.Mentions("fesetround") {
		// Clang took every result to be rounded to nearest, which the hardware will not do.
		options.DynamicRounding, changed = true, true
	}
	for _, name := range clang.Inlined {
		if s := b.program.Declared(name); s != nil && s.Linkage == ir.Strong && !slices.Contains(options.Calls, name) {
			options.Calls, changed = append(options.Calls, name), true
		}
	}
	options.KeepUnused = b.lacksStatics(rules)
	return changed || options.KeepUnused
}

// lacksStatics reports whether a function that is asked for may be one that clang left out as unused.
func (b *built) lacksStatics(rules *compat.Rules) bool {
	wanted := slices.Concat(rules.Entries, rules.Havoc)
	for _, pair := range rules.Stubs {
		wanted = append(wanted, pair[1])
	}
	return b.lacksFileLocals || slices.ContainsFunc(wanted, func(name string) bool {
		_, err := b.program.Lookup(name)
		return err != nil && name != "main" && !b.program.Mentions(name)
	})
}

func (s *sources) buildWith(ctx context.Context, store *cache.Cache, options clang.Options) (*built, error) {
	findClang := clang.Finder(ctx, store)
	findRust := sync.OnceValues(func() (*rustc.Toolchain, error) {
		return s.openRust(ctx, store, "")
	})

	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	units, failures := make([]clang.Unit, len(s.files)), make([]error, len(s.files))
	for i, path := range s.files {
		group.Go(func() error {
			failures[i] = crash.Guard(func() (err error) {
				units[i], err = s.compile(ctx, store, findClang, findRust, options, path)
				return err
			})
			return failures[i]
		})
	}
	if err := group.Wait(); err != nil {
		// The first file's error, not the quickest, so that the message is the same each time.
		return nil, cmp.Or(cmp.Or(failures...), err)
	}

	b := &built{waivers: map[*ir.Module]rewrite.Waivers{}}
	for _, unit := range units {
		b.modules, b.folded = append(b.modules, unit.Module), append(b.folded, unit.Folded...)
		if len(unit.Waivers) > 0 {
			b.waivers[unit.Module] = unit.Waivers
		}
	}
	if s.rules.FirstDefinitionWins {
		link.Arbitrate(b.modules, len(b.modules))
	} else if s.buildFolder != "" {
		link.Arbitrate(b.modules, s.named)
	}
	library := models.NewLibrary(ctx, store, findClang, b.modules[0].Target)
	library.Clients, library.Progress = b.modules, showModelProgress
	var err error
	if arch, _, _ := strings.Cut(b.modules[0].Target.Triple, "-"); options.IsHost() && slices.Contains([]string{"i386", "i586", "i686"}, arch) {
		// Bitcode names its own machine, whose headers the models need.
		options.Narrow = true
		if options.Sysroot, err = sysroot.Folder(store); err != nil {
			return nil, err
		}
	}
	library.Headers = options.TargetFlags(options.Flags)
	if err := library.UseFolders(s.modelFolders); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(s.files, isRust) {
		toolchain, _ := findRust() // it has compiled a file
		err = b.linkRust(toolchain, nil, library)
	} else {
		libraries := []link.Library{library}
		if s.rules.ExternalsAreInputs {
			libraries = append(libraries, compat.Externals(b.modules))
		}
		b.program, err = link.Link(b.modules, libraries...)
		b.lacksFileLocals = err == nil && len(b.program.JoinFileLocals()) > 0
	}
	return b, err
}

func (s *sources) compile(ctx context.Context, store *cache.Cache, findClang func() (*clang.Compiler, error), findRust func() (*rustc.Toolchain, error),
	options clang.Options, path string,
) (unit clang.Unit, err error) {
	switch {
	case isBitcode(path):
		unit.Module, err = readBitcode(path)
		return unit, err
	case isRust(path):
		rc, err := findRust()
		if err == nil {
			unit.Module, err = rc.Compile(ctx, path, s.compilerFlags)
		}
		return unit, err
	}
	cc, err := findClang()
	if err != nil {
		return unit, err
	}
	if isTextIR(path) {
		unit.Module, err = cc.Assemble(ctx, path)
		return unit, err
	}
	if options.Include, err = models.Include(store); err != nil {
		return unit, err
	}
	options.Flags = slices.Concat(s.ownFlags[path], options.Flags)
	return cc.Compile(ctx, path, options)
}

// readBitcode cannot know whether an optimiser has run, so it takes it that one has.
func readBitcode(path string) (*ir.Module, error) {
	data, err := files.Read(path)
	if err != nil {
		return nil, err
	}
	return llvm.Read(path, data, llvm.Options{})
}
