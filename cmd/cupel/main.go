// Cupel proves that code is right for every input, or shows the input that breaks it.
package main

import (
	"os"

	"cupel/internal/cli"
)

func main() { os.Exit(cli.Main()) }
