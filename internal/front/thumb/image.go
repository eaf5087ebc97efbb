package thumb

import (
	"bytes"
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sort"
	"strings"
)

// Image is an ELF object or a linked image.
type Image struct {
	Sections  []*Section     // those that are loaded
	Functions []*Symbol      // those that the file defines, by section and address
	Linked    bool           // its sections are where their addresses say
	Own       map[Place]bool // the functions that the caller knows to be no library's, whatever their names

	symbols   map[string]*Symbol
	functions map[Place]*Symbol
}

// Section is a section that takes up memory.
type Section struct {
	Name          string
	Address, Size uint32
	Align         uint32
	Writable      bool
	Data          []byte // nil if it starts as zeros

	index       int
	executable  bool
	relocations map[uint32]relocation // by address
}

// Place is an address in a section. In an object, each section's addresses start at zero.
type Place struct {
	Section *Section
	Address uint32
}

// Symbol is a name for a place, which has no section if the file does not define it.
type Symbol struct {
	Name string
	Place
	Size       uint32
	IsFunction bool

	lowBit uint32 // set in the address of a Thumb function
}

type relocation struct {
	kind   elf.R_ARM
	symbol *Symbol
}

// Read reads a little-endian, 32-bit Arm ELF file.
func Read(data []byte) (*Image, error) {
	if !bytes.HasPrefix(data, []byte(elf.ELFMAG)) {
		return nil, errors.New("it does not start as an ELF file does")
	}
	file, err := elf.NewFile(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, fmt.Errorf("it is cut short or damaged: %w", err)
	case file.Machine != elf.EM_ARM || file.Class != elf.ELFCLASS32 || file.Data != elf.ELFDATA2LSB:
		return nil, fmt.Errorf("it is for %v (%v, %v), not for little-endian 32-bit Arm", file.Machine, file.Class, file.Data)
	case file.Type != elf.ET_REL && file.Type != elf.ET_EXEC:
		return nil, fmt.Errorf("it is of type %v, not an object or a statically linked image", file.Type)
	}
	image := &Image{Linked: file.Type == elf.ET_EXEC, Own: map[Place]bool{}, symbols: map[string]*Symbol{}, functions: map[Place]*Symbol{}}
	sections := make([]*Section, len(file.Sections))
	for i, s := range file.Sections {
		if sections[i], err = readSection(s, data); err != nil {
			return nil, err
		} else if sections[i] != nil {
			sections[i].index = i
			image.Sections = append(image.Sections, sections[i])
		}
	}
	symbols, err := image.readSymbols(file, sections)
	for _, s := range file.Sections {
		if err == nil && !image.Linked && (s.Type == elf.SHT_REL || s.Type == elf.SHT_RELA) {
			err = readRelocations(s, data, sections, symbols)
		}
	}
	return image, err
}

func readSection(s *elf.Section, data []byte) (*Section, error) {
	if s.Type != elf.SHT_NOBITS && s.Offset+s.FileSize > uint64(len(data)) || s.Flags&elf.SHF_ALLOC != 0 && s.Size != s.FileSize {
		return nil, fmt.Errorf("it is cut short in section %s", s.Name)
	}
	if s.Flags&elf.SHF_ALLOC == 0 {
		return nil, nil
	}
	section := &Section{
		Name: s.Name, Address: uint32(s.Addr), Size: uint32(s.Size), Align: uint32(s.Addralign),
		Writable: s.Flags&elf.SHF_WRITE != 0, executable: s.Flags&elf.SHF_EXECINSTR != 0, relocations: map[uint32]relocation{},
	}
	if s.Type != elf.SHT_NOBITS {
		section.Data = data[s.Offset : s.Offset+s.Size]
	}
	return section, nil
}

// readSymbols returns the symbols by their indices.
func (image *Image) readSymbols(file *elf.File, sections []*Section) ([]*Symbol, error) {
	list, err := file.Symbols()
	if err != nil {
		return nil, fmt.Errorf("its symbols, which say where each function is, cannot be read: %w", err)
	}
	symbols := []*Symbol{{}}
	for _, s := range list {
		symbol := &Symbol{Name: s.Name, Size: uint32(s.Size), IsFunction: elf.ST_TYPE(s.Info) == elf.STT_FUNC}
		if symbol.Address = uint32(s.Value); symbol.IsFunction {
			symbol.Address, symbol.lowBit = symbol.Address&^1, symbol.Address&1
		}
		if int(s.Section) < len(sections) {
			symbol.Section = sections[s.Section]
		}
		symbols = append(symbols, symbol)
		if old := image.symbols[s.Name]; old == nil || elf.ST_BIND(s.Info) != elf.STB_LOCAL {
			image.symbols[s.Name] = symbol
		}
		if symbol.IsFunction && symbol.Section != nil {
			image.functions[symbol.Place], image.Functions = symbol, append(image.Functions, symbol)
		}
	}
	slices.SortStableFunc(image.Functions, func(a, b *Symbol) int { return a.compare(b.Place) })
	return symbols, nil
}

func readRelocations(s *elf.Section, data []byte, sections []*Section, symbols []*Symbol) error {
	if int(s.Info) >= len(sections) || sections[s.Info] == nil {
		return nil
	}
	if s.Type == elf.SHT_RELA {
		return fmt.Errorf("section %s has explicit addends, which Arm's tools do not write and Cupel does not read", s.Name)
	}
	for entries := data[s.Offset : s.Offset+s.FileSize]; len(entries) >= 8; entries = entries[8:] {
		at, info := binary.LittleEndian.Uint32(entries), binary.LittleEndian.Uint32(entries[4:])
		if int(elf.R_SYM32(info)) >= len(symbols) {
			return fmt.Errorf("a relocation in %s names a symbol that is not there", s.Name)
		}
		if r := (relocation{elf.R_ARM(elf.R_TYPE32(info)), symbols[elf.R_SYM32(info)]}); r.kind != elf.R_ARM_NONE {
			if _, again := sections[s.Info].relocations[at]; again {
				r.kind = elf.R_ARM_NONE // which has no semantics, as two at one place have none
			}
			sections[s.Info].relocations[at] = r
		}
	}
	return nil
}

// Symbol returns the symbol of a name, or nil.
func (image *Image) Symbol(name string) *Symbol { return image.symbols[name] }

// IsThumb reports whether a call of s runs Thumb code that the file holds.
func (s *Symbol) IsThumb() bool {
	return s.Section != nil && s.Section.executable && (s.lowBit == 1 || !s.IsFunction)
}

// find returns the place that code in a section means by an address.
func (image *Image) find(from *Section, address uint32) Place {
	for _, s := range image.Sections {
		if image.Linked && address-s.Address < uint32(len(s.Data)) {
			return Place{s, address}
		}
	}
	return Place{from, address}
}

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.Section.index, q.Section.index), cmp.Compare(p.Address, q.Address))
}

// rest returns the bytes from p to the end of its section.
func (p Place) rest() []byte {
	if offset := p.Address - p.Section.Address; offset < uint32(len(p.Section.Data)) {
		return p.Section.Data[offset:]
	}
	return nil
}

// isRelocated reports whether the linker is to change any of some bytes.
func (p Place) isRelocated(size uint32) bool {
	for i := range size + 3 {
		if _, ok := p.Section.relocations[p.Address-3+i]; ok {
			return true
		}
	}
	return false
}

// Describe names a place after the function that it is in.
func (image *Image) Describe(p Place) string {
	after := sort.Search(len(image.Functions), func(i int) bool { return image.Functions[i].compare(p) > 0 })
	if after == 0 || image.Functions[after-1].Section != p.Section {
		return fmt.Sprintf("%#x in %s", p.Address, p.Section.Name)
	}
	best := image.Functions[after-1]
	return fmt.Sprintf("%#x <%s>", p.Address, strings.TrimSuffix(fmt.Sprintf("%s+%#x", best.Name, p.Address-best.Address), "+0x0"))
}

// Relocated lists, in order, the addresses of the words that the linker is to change.
func (s *Section) Relocated() []uint32 { return slices.Sorted(maps.Keys(s.relocations)) }
