package clang

import (
	"bytes"
	"context"

	"cupel/internal/front/compiler"
	"cupel/internal/front/llvm"
)

// splitCoroutines has LLVM turn each coroutine into a frame and plain functions, which it does even
// at level 0. Bitcode that has none is returned as it is.
func (c *Compiler) splitCoroutines(ctx context.Context, path string, bitcode []byte) ([]byte, error) {
	if !bytes.Contains(bitcode, []byte("llvm.coro.")) {
		return bitcode, nil
	}
	module, err := llvm.Read(path, bitcode, llvm.Options{})
	if err != nil {
		return nil, err
	}
	out, err := compiler.Run(ctx, c.Path, path, bitcode,
		"-c", "-emit-llvm", "-o", "-", "-O0", "-w", "-fno-crash-diagnostics", "--target="+module.Target.Triple, "-xir", "-")
	return out.Data, err
}
