package llvm

import (
	"bytes"
	"encoding/binary"
	"errors"
	"strconv"
	"strings"
)

// arFile is the contents of an archive in the GNU or the BSD format.
type arFile struct {
	members  []arMember
	byOffset map[uint64]int // of a member's header
	index    *arMember
}

type arMember struct {
	name string
	data []byte
}

var errDamagedArchive = errors.New("the archive is damaged or cut short")

func parseArchive(data []byte) (*arFile, error) {
	const magic, headerSize = "!<arch>\n", 60
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("not an archive that holds its members")
	}
	f := &arFile{byOffset: map[uint64]int{}}
	var longNames []byte
	for at := len(magic); at < len(data); {
		if len(data)-at < headerSize {
			return nil, errDamagedArchive
		}
		header, rest := string(data[at:at+headerSize]), data[at+headerSize:]
		size, ok := decimalUpTo(header[48:58], len(rest))
		if !ok {
			return nil, errDamagedArchive
		}
		m := arMember{strings.TrimSpace(header[:16]), rest[:size]}
		if n, ok := decimalUpTo(strings.TrimPrefix(m.name, "#1/"), size); ok && m.name[0] == '#' {
			m = arMember{strings.TrimRight(string(m.data[:n]), "\x00"), m.data[n:]}
		} else if n, ok := decimalUpTo(strings.TrimPrefix(m.name, "/"), len(longNames)); ok && m.name[0] == '/' {
			name, _, _ := bytes.Cut(longNames[n:], []byte("\n"))
			m.name = string(name)
		}
		switch {
		case m.name == "//":
			longNames = m.data
		case m.name == "/" || m.name == "/SYM64/" || strings.HasPrefix(m.name, "__.SYMDEF"):
			if f.index == nil {
				f.index = &m
			}
		default:
			f.byOffset[uint64(at)] = len(f.members)
			f.members = append(f.members, arMember{strings.TrimSuffix(m.name, "/"), m.data})
		}
		at += headerSize + size + size%2
	}
	return f, nil
}

func decimalUpTo(field string, limit int) (int, bool) {
	n, err := strconv.Atoi(strings.TrimSpace(field))
	return n, err == nil && n >= 0 && n <= limit
}

// symbols maps each symbol in the index to the first member that defines it. It returns nil if
// the index is missing or empty, as it is when the archiver could not read bitcode.
func (f *arFile) symbols() (map[string]int, error) {
	if f.index == nil {
		return nil, nil
	}
	data, isBSD, word := f.index.data, f.index.name[0] == '_', uint64(4)
	if strings.Contains(f.index.name, "64") {
		word = 8
	}
	damaged := false
	number := func(i uint64) uint64 {
		var padded [8]byte
		if damaged = damaged || i >= uint64(len(data))/word; damaged {
			return 0
		}
		if isBSD {
			copy(padded[:], data[i*word:][:word])
			return binary.LittleEndian.Uint64(padded[:])
		}
		copy(padded[8-word:], data[i*word:][:word])
		return binary.BigEndian.Uint64(padded[:])
	}
	// GNU lists offsets and then names in order. BSD lists pairs, then the size of the names.
	count, header := number(0), 1+number(0)
	if isBSD {
		count /= 2 * word
		header = 2 + 2*count
	}
	if number(header - 1); damaged {
		return nil, errDamagedArchive
	}
	if count == 0 {
		return nil, nil
	}
	names := string(data[header*word:])
	index, rest := make(map[string]int, count), names
	for i := range count {
		offset := number(1 + i)
		if isBSD {
			rest, offset = names[min(number(1+2*i), uint64(len(names))):], number(2+2*i)
		}
		name, after, ended := strings.Cut(rest, "\x00")
		member, found := f.byOffset[offset]
		if !ended || !found {
			return nil, errDamagedArchive
		}
		if _, seen := index[name]; !seen {
			index[name] = member
		}
		rest = after
	}
	return index, nil
}
