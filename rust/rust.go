// Package rust holds the sources of the crates that Rust tests import, and of the runtime that
// stands in for parts of the standard library. None has a dependency outside this folder.
package rust

import "embed"

// Sources has a folder for each crate.
//
//go:embed */src/*.rs
var Sources embed.FS
