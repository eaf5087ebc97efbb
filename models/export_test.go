package models

import "cmp"

// Synonyms lists the names that share a definition with this one.
func Synonyms(name string) []string {
	aliases := builtIn().aliases
	names := []string{cmp.Or(aliases[name], name)}
	for alias, target := range aliases {
		if target == names[0] {
			names = append(names, alias)
		}
	}
	return names
}
