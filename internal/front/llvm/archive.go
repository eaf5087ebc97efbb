package llvm

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"

	"cupel/internal/front/bitcode"
	"cupel/internal/ir"
)

// Archive is a static library or an rlib whose members are opened as their symbols are asked
// for. It is safe for concurrent use.
type Archive struct {
	members []func() (*library, error)
	index   func() (map[string]int, error) // from a symbol to its member; nil if there is no index
}

// library is an opened member. Its module is nil if it has no bitcode.
type library struct {
	module      *ir.Module
	definitions map[string]*ir.Symbol
}

// OpenArchive maps an archive into memory, where it stays.
func OpenArchive(path string, options Options) (*Archive, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	var data []byte
	if info.Size() > 0 {
		if data, err = syscall.Mmap(int(file.Fd()), 0, int(info.Size()), syscall.PROT_READ, syscall.MAP_PRIVATE); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return NewArchive(path, data, options)
}

// NewArchive opens an archive that is already in memory.
func NewArchive(name string, data []byte, options Options) (*Archive, error) {
	contents, err := parseArchive(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	a := &Archive{index: sync.OnceValues(func() (map[string]int, error) {
		index, err := contents.symbols()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		return index, nil
	})}
	for _, m := range contents.members {
		a.members = append(a.members, sync.OnceValues(func() (*library, error) {
			return openMember(name+"("+m.name+")", m.data, options)
		}))
	}
	return a, nil
}

// ReadArchive opens every member that has bitcode.
func ReadArchive(name string, data []byte, options Options) ([]*ir.Module, error) {
	a, err := NewArchive(name, data, options)
	if err != nil {
		return nil, err
	}
	var modules []*ir.Module
	for _, open := range a.members {
		member, err := open()
		if err != nil {
			return nil, err
		}
		if member.module != nil {
			modules = append(modules, member.module)
		}
	}
	return modules, nil
}

// Find returns the definition of a symbol, or nil if no member has bitcode for one.
func (a *Archive) Find(name string) (*ir.Symbol, error) {
	index, err := a.index()
	if err != nil {
		return nil, err
	}
	candidates := a.members
	if index != nil {
		candidates = nil
		// Mach-O puts an underscore before every name.
		for _, spelling := range []string{name, "_" + name} {
			if i, listed := index[spelling]; listed {
				candidates = append(candidates, a.members[i])
			}
		}
	}
	for _, open := range candidates {
		member, err := open()
		if err != nil {
			return nil, err
		}
		if s := member.definitions[name]; s != nil {
			return s, nil
		}
	}
	return nil, nil
}

func openMember(name string, data []byte, options Options) (*library, error) {
	data, err := embeddedBitcode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !bitcode.Is(data) {
		return &library{}, nil
	}
	module, err := Read(name, data, options)
	if err != nil {
		return nil, err
	}
	member := &library{module, map[string]*ir.Symbol{}}
	for _, s := range module.Symbols {
		if s.Linkage > ir.Local {
			member.definitions[s.Name] = s
		}
	}
	return member, nil
}

// embeddedBitcode returns the section in which an object file keeps its bitcode, or else data.
func embeddedBitcode(data []byte) ([]byte, error) {
	start, size := uint64(0), uint64(len(data))
	switch {
	case bytes.HasPrefix(data, []byte(elf.ELFMAG)):
		object, err := elf.NewFile(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if section := object.Section(".llvmbc"); section != nil {
			start, size = section.Offset, section.FileSize
		}
	case bytes.HasPrefix(data, []byte("\xcf\xfa\xed\xfe")):
		object, err := macho.NewFile(bytes.NewReader(data))
		if err != nil {
			return nil, err
		}
		if section := object.Section("__bitcode"); section != nil {
			start, size = uint64(section.Offset), section.Size
		}
	}
	if start > uint64(len(data)) || size > uint64(len(data))-start {
		return nil, errors.New("its bitcode section is cut short")
	}
	return data[start : start+size], nil
}
