// Command cargo-cupel is `cargo cupel`, which verifies the symbolic tests of a crate or workspace.
package main

import (
	"os"

	"cupel/internal/cli"
)

func main() { os.Exit(cli.CargoMain()) }
