package cli

import (
	"fmt"
	"path/filepath"
	"slices"

	"cupel/internal/compdb"
)

// addProject adds the sources of -p after the files that were named, and finds the flags of each.
func (s *sources) addProject() error {
	all, err := compdb.Read(s.buildFolder)
	if err != nil {
		return err
	}
	if all = slices.DeleteFunc(all, func(source compdb.Source) bool { return !isCFamily(source.Path) }); len(all) == 0 {
		return fmt.Errorf("the build in %s has no C or C++ source", s.buildFolder)
	}
	s.ownFlags = map[string][]string{}
	named := map[string]bool{}
	for _, path := range s.files {
		absolute, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		s.ownFlags[path], named[absolute] = compdb.Nearest(all, absolute).Flags, true
	}
	for _, source := range all {
		if !named[source.Path] {
			s.files, s.ownFlags[source.Path] = append(slices.Clip(s.files), source.Path), source.Flags
		}
	}
	return nil
}
