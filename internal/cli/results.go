package cli

import (
	"cmp"
	"context"
	"os"
	"time"

	"cupel/internal/cache"
	"cupel/internal/engine"
	"cupel/internal/ir"
	"cupel/internal/link"
	"cupel/internal/report"
	"cupel/internal/results"
)

// openResults returns nil if no cache is to be used.
func (v *verification) openResults(store *cache.Cache) *results.Cache {
	// Whoever measures the engine, or wants its queries, wants it to run.
	folder := cmp.Or(v.cacheFolder, os.Getenv("CUPEL_CACHE"))
	if v.noCache || folder == "off" || v.stats || v.options.DumpQueries != "" || os.Getenv("CUPEL_STRATEGY") != "" {
		return nil
	}
	if folder == "" {
		var err error
		if folder, err = cache.Home(); err != nil {
			store.Note(err)
			return nil
		}
	}
	return results.Open(folder, store.Note)
}

// useCache gives a program the cache, and the data that its bounds and its waivers go by.
func (v *verification) useCache(b *built) {
	rules := []any{v.rules.Bounds}
	for _, module := range b.modules {
		if waivers := b.waivers[module]; waivers != nil {
			rules = append(rules, module.Name, waivers)
		}
	}
	b.results, b.positionRules = v.results, rules
}

// prove runs the engine, unless the cache has the result.
func (b *built) prove(ctx context.Context, program *link.Program, entry *ir.Symbol, options engine.Options) (engine.Result, error) {
	afresh := func(program *link.Program, options engine.Options) (engine.Result, error) {
		start := time.Now()
		result, err := engine.Verify(ctx, program, entry, options)
		if err == nil && result.Verdict == engine.Verified && options.Contracts == nil && report.NewCoverage(result.Coverage).HasUnreached() {
			const least = 500 * time.Millisecond
			result.Coverage = append(result.Coverage, engine.Unassuming(ctx, program, entry, options, max(least, time.Since(start)))...)
		}
		return result, err
	}
	if b.results == nil {
		return afresh(program, options)
	}
	return b.results.Verify(results.Test{Program: program, Entry: entry, Options: options, Rules: b.positionRules}, afresh)
}
