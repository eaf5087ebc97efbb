package results

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"regexp"
	"sync"
)

// Binary identifies this build of Cupel, with the solver and the models in it. Near the start of a
// program, Go's linker puts an identifier that ends with a digest of the whole.
var Binary = sync.OnceValues(func() (string, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	// Unlike the path, this is still the running program after an upgrade.
	file, err := os.Open("/proc/self/exe")
	if err != nil {
		file, err = os.Open(path)
	}
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	start := make([]byte, 32<<10)
	if _, err := io.ReadFull(file, start); err != nil {
		return "", err
	}
	for _, marker := range []string{"Go\x00\x00", "Go build ID: \""} { // of ELF and of Mach-O
		_, rest, _ := bytes.Cut(start, []byte(marker))
		if id := regexp.MustCompile(`^([\w-]+/){3}[\w-]+`).Find(rest); id != nil {
			return string(id), nil
		}
	}
	return "", fmt.Errorf("%s has no build ID", path)
})
