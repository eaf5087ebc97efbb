package compat

import (
	"cupel/internal/ir"
)

// Externals is a library that gives any contents to each variable that the modules only declare.
type Externals []*ir.Module

// Find implements link.Library. A variable of incomplete type stays undefined.
func (modules Externals) Find(name string) (*ir.Symbol, error) {
	for _, module := range modules {
		for _, s := range module.Symbols {
			if s.Name != name || s.Declared == nil || s.Linkage != ir.Undefined || IsLibrarys(s) {
				continue
			}
			global, err := s.Declared()
			if err != nil {
				return nil, err
			}
			if global.Size > 0 {
				return &ir.Symbol{Name: name, Module: module, Linkage: ir.Strong, Global: s.Declared}, nil
			}
		}
	}
	return nil, nil
}
