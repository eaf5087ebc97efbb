package thumb

import (
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

var samples = flag.Int("samples", 24, "how many random instructions of each encoding to try")

func bytesOf(bits uint32) []byte {
	if bits <= 0xffff {
		return binary.LittleEndian.AppendUint16(nil, uint16(bits))
	}
	return binary.LittleEndian.AppendUint32(nil, bits>>16|bits<<16)
}

// allRows lists the rows that have a mnemonic.
func allRows() (rows []*encoding) {
	for _, table := range encodings() {
		for i := range table {
			if table[i].mnemonic != "" {
				rows = append(rows, &table[i])
			}
		}
	}
	return rows
}

// instance returns random bits that decode by a row. Its fields are often all zeros or all ones.
func instance(t *testing.T, random *rand.Rand, row *encoding, it itState) []byte {
	for range 100_000 {
		bits := random.Uint32() >> (32 - len(row.pattern))
		if letter, to := row.pattern[random.IntN(len(row.pattern))], random.Uint32N(4); to < 2 {
			for i := range len(row.pattern) {
				if place := len(row.pattern) - 1 - i; row.pattern[i] == letter {
					bits = bits&^(1<<place) | to<<place
				}
			}
		}
		bits = bits&^row.mask | row.bits
		if _, ok := decode(bytesOf(bits), 0, it); ok && rowOf(bits, uint32(len(row.pattern)/8)) == row {
			return bytesOf(bits)
		}
	}
	if it == 0 {
		t.Fatalf("nothing decodes as %s %s", row.pattern, row.mnemonic)
	}
	return nil
}

var (
	listed  = regexp.MustCompile(`(?m)^ +([0-9a-f]+):\s+(.*?)\s*(?:<.*>\s*)?(?:@.*)?$`)
	numeral = regexp.MustCompile(`#-?[0-9][0-9a-fx.+-]*`)
	adr     = regexp.MustCompile(`^(?:add|(sub))w(\S* \w+,) pc, #`)
	udf     = regexp.MustCompile(`^udf\w*`)
	aliases = strings.NewReplacer("\t", " ", ".w", "", "trap", "udf #254", "__brkdiv0", "udf #249")
)

// plain undoes the differences of spelling between two disassemblers.
func plain(text string) string {
	text = adr.ReplaceAllString(udf.ReplaceAllString(aliases.Replace(text), "udf"), "adr$2 #$1")
	text = numeral.ReplaceAllStringFunc(strings.Replace(text, "#sub", "#-", 1), func(n string) string {
		if i, err := strconv.ParseInt(n[1:], 0, 64); err == nil {
			return fmt.Sprint("#", float64(i))
		}
		f, _ := strconv.ParseFloat(n[1:], 64)
		return fmt.Sprint("#", f)
	})
	return strings.Replace(text, ", #0]", "]", 1)
}

func assemble(t *testing.T, source string) string {
	object := filepath.Join(t.TempDir(), "code.o")
	assembler := exec.Command("llvm-mc-22", "-triple=thumbv7em-none-eabihf", "-mcpu=cortex-m7", "-filetype=obj", "-o", object)
	assembler.Stdin, assembler.Stderr = strings.NewReader(source), os.Stderr
	if err := assembler.Run(); err != nil {
		t.Fatal(err)
	}
	return object
}

func disassemble(t *testing.T, code []byte) map[uint32]string {
	var source strings.Builder
	source.WriteString(".thumb\n")
	for i := 0; i < len(code); i += 2 {
		first := binary.LittleEndian.Uint16(code[i:])
		if first < 0xe800 {
			fmt.Fprintf(&source, ".inst.n %#x\n", first)
		} else {
			i += 2
			fmt.Fprintf(&source, ".inst.w %#x%04x\n", first, binary.LittleEndian.Uint16(code[i:]))
		}
	}
	object := assemble(t, source.String())
	listing, err := exec.Command("llvm-objdump-22", "-dz", "--no-show-raw-insn", "--triple=thumbv7em", "--mcpu=cortex-m7", object).Output()
	if err != nil {
		t.Fatal(err)
	}
	lines := map[uint32]string{}
	for _, line := range listed.FindAllStringSubmatch(string(listing), -1) {
		address, _ := strconv.ParseUint(line[1], 16, 32)
		lines[uint32(address)] = line[2]
	}
	return lines
}

func TestTheDecoderAgreesWithLLVM(t *testing.T) {
	var code []byte
	random := rand.New(rand.NewPCG(1, 2))
	nops := slices.Repeat(bytesOf(0xbf00), 4)
	for bits := range uint32(0xe800) {
		if in, ok := decode(bytesOf(bits), 0, 0); ok && in.block != 0 {
			code = slices.Concat(code, bytesOf(bits), nops)
		} else if ok {
			code = append(code, bytesOf(bits)...)
		}
	}
	for _, row := range allRows() {
		for range *samples {
			if len(row.pattern) == 32 {
				code = append(code, instance(t, random, row, 0)...)
			}
		}
		it := itState(random.UintN(14)<<4 | 8)
		if inBlock := instance(t, random, row, it); inBlock != nil {
			code = append(append(code, bytesOf(0xbf00|uint32(it))...), inBlock...)
		}
	}
	theirs, count, wrong := disassemble(t, code), 0, map[string]bool{}
	for at, it := uint32(0), itState(0); at < uint32(len(code)); count++ {
		in, _ := decode(code[at:], at, it)
		if plain(in.String()) != plain(theirs[at]) && !wrong[in.name] {
			wrong[in.name] = true
			t.Errorf("% x is %q, but LLVM has %q", code[at:at+in.Size], in, theirs[at])
		}
		at, it = at+in.Size, it.next()|in.block
	}
	t.Logf("%d instructions of %d encodings", count, len(allRows()))
}

func TestWhatHasNoSemanticsDoesNotDecode(t *testing.T) {
	for name, bits := range map[string]uint32{
		"ldrex r0, [r1]": 0xe8510f00, "mrs r0, primask": 0xf3ef8010, "vmsr fpscr, r0": 0xeee10a10, "svc #0": 0xdf00,
		"ldr r0, [r0], #4": 0xf8500b04, "umull r0, r0, r1, r2": 0xfba10002, "mul sp, r0, r1": 0xfb00fd01,
	} {
		if in, ok := decode(bytesOf(bits), 0, 0); ok {
			t.Errorf("%s decodes as %v", name, in)
		}
	}
	if in, ok := decode(bytesOf(0x4770), 0, 0x04); ok {
		t.Errorf("%v decodes in the middle of an IT block", in)
	}
}

func TestADamagedObjectNeverPanics(t *testing.T) {
	whole, err := os.ReadFile(assemble(t, ".type f, %function\nf: bl g\n.data\n.word f\n"))
	if err != nil {
		t.Fatal(err)
	}
	for i := range whole {
		if _, err := Read(whole[:i]); err == nil {
			t.Errorf("the first %d bytes are accepted", i)
		}
		for _, flip := range []byte{1, 0x80, 0xff} {
			damaged := slices.Clone(whole)
			damaged[i] ^= flip
			_, _ = Read(damaged)
		}
	}
}
