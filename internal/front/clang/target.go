package clang

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Target is the machine that sources are compiled for. The zero value is this one.
type Target struct {
	Triple    string
	Narrow    bool // pointers and longs have 32 bits
	BigEndian bool

	// Sysroot is the folder of the bundled headers. It is needed unless IsHost.
	Sysroot string
}

// IsHost reports whether the system's headers suit the target as they are.
func (t Target) IsHost() bool { return t.Triple == "" && !t.Narrow && !t.BigEndian }

// multiarch holds the headers that glibc has for x86 of either width, on Debian and its kin.
const multiarch = "/usr/include/x86_64-linux-gnu"

// TargetFlags returns the flags that choose the machine and its headers, given the user's own.
func (t Target) TargetFlags(user []string) []string {
	var flags []string
	switch {
	case t.IsHost():
		return nil
	case t.Triple != "":
		flags = []string{"--target=" + t.Triple}
	case t.BigEndian && t.Narrow:
		flags = []string{"--target=armeb-unknown-linux-gnueabi", "-fsigned-char"}
	case t.BigEndian:
		flags = []string{"--target=aarch64_be-unknown-linux-gnu", "-fsigned-char"}
	default:
		flags = []string{"--target=i686-unknown-linux-gnu"}
		// The system's own headers offer more than the bundled ones, and C++'s library too.
		if _, err := os.Stat(multiarch); err == nil && runtime.GOARCH == "amd64" {
			flags = []string{"-m32", "-idirafter", multiarch}
			if configurations, _ := filepath.Glob(multiarch + "/c++/[1-9][0-9]"); configurations != nil {
				newest := configurations[len(configurations)-1]
				flags = append(flags, "-stdlib++-isystem", "/usr/include/c++/"+filepath.Base(newest), "-stdlib++-isystem", newest)
			}
			return append(flags, "-idirafter", t.Sysroot)
		}
	}
	for _, flag := range user {
		if strings.HasPrefix(flag, "--sysroot") {
			return flags
		}
	}
	return append(flags, "-nostdlibinc", "-idirafter", t.Sysroot)
}
