package equivalence

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"cupel/internal/files"
	"cupel/internal/front/thumb"
	"cupel/internal/front/wasm"
)

// ABI says how a compiler's code meets its surroundings. docs/validate.md explains each field.
type ABI struct {
	ExportSymbols   []string `json:"export_symbols"`
	FunctionSymbols []string `json:"function_symbols"`
	ImportSymbols   []string `json:"import_symbols"`
	TrapSymbol      string   `json:"trap_symbol"`
	GrowSymbol      string   `json:"grow_symbol"`
	TypeIDsSymbol   string   `json:"type_ids_symbol"`

	Instance   bool       `json:"instance"`
	MemoryBase register   `json:"memory_base"`
	MemorySize register   `json:"memory_size"`
	Globals    register   `json:"globals"`
	Scratch    []register `json:"scratch"`

	SoftFloat                bool   `json:"soft_float"`
	ResultsAsStruct          bool   `json:"results_as_struct"`
	StackAlignment           uint32 `json:"stack_alignment"`
	InternalFunctionsConform bool   `json:"internal_functions_conform"`
}

// register is one that AAPCS has callees preserve, or zero for none.
type register int

const firstSaved, lastSaved = 4, 11

func (r *register) UnmarshalText(text []byte) error {
	for *r = firstSaved; *r <= lastSaved; *r++ {
		if thumb.RegisterName(int(*r)) == string(text) {
			return nil
		}
	}
	return fmt.Errorf("%q is not a register from r4 to r11", text)
}

//go:embed abi/*.json
var presets embed.FS

// LoadABI returns the preset of a name, or else reads the file of that name.
func LoadABI(name string) (*ABI, error) {
	text, err := presets.ReadFile("abi/" + name + ".json")
	if err != nil {
		if text, err = files.ReadText(name); err != nil {
			return nil, fmt.Errorf("an ABI is synth, wasm2c or a JSON file: %w", err)
		}
	}
	abi, decoder := &ABI{StackAlignment: 8}, json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	if err = decoder.Decode(abi); err == nil {
		err = abi.check()
	}
	if err != nil {
		return nil, fmt.Errorf("%s is not an ABI: %w", name, err)
	}
	return abi, nil
}

func (abi *ABI) check() error {
	used := slices.Sorted(slices.Values(append(abi.pinned(), abi.Scratch...)))
	switch {
	case len(abi.ExportSymbols) == 0:
		return errors.New("export_symbols is empty")
	case abi.StackAlignment != 4 && abi.StackAlignment != 8:
		return errors.New("stack_alignment is neither 4 nor 8")
	case len(used) != len(slices.Compact(used)):
		return errors.New("a register has two roles")
	case abi.Instance && len(abi.pinned()) > 0, !abi.Instance && abi.MemoryBase == 0:
		return errors.New("it needs either instance or memory_base, and no registers beside instance")
	case !abi.Instance && abi.GrowSymbol+abi.TypeIDsSymbol != "":
		return errors.New("grow_symbol and type_ids_symbol need instance")
	default:
		return nil
	}
}

// pinned lists the registers that always hold the same thing.
func (abi *ABI) pinned() []register {
	return slices.DeleteFunc([]register{abi.MemoryBase, abi.MemorySize, abi.Globals}, func(r register) bool { return r == 0 })
}

// names fills in templates for a function. Those that need a name that it lacks are left out.
func names(templates []string, f *wasm.Function, export string) (list []string) {
	fields := map[string]string{"index": strconv.Itoa(f.Index)}
	if f.Name != "" {
		fields["name"] = f.Name
	}
	if len(f.Exports) > 0 {
		fields["export"] = export
	}
	if f.Import != nil {
		fields["module"], fields["field"] = f.Import.Module, f.Import.Field
	}
	var pairs []string
	for key, text := range fields {
		pairs = append(pairs, "{"+key+"}", text, "{Z"+key+"}", escape(text, "Z%02X"), "{C"+key+"}", escape(text, ""))
	}
	filler := strings.NewReplacer(pairs...)
	for _, template := range templates {
		if name := filler.Replace(template); name != template || !strings.Contains(name, "{") {
			list = append(list, name)
		}
	}
	return list
}

// escape makes a C identifier. What does not fit becomes an underscore, or is written in a format.
func escape(text, format string) string {
	var out []byte
	for _, c := range []byte(text) {
		switch plain := c == '_' || c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z'; {
		case format != "" && (!plain || c == format[0]):
			out = fmt.Appendf(out, format, c)
		case plain:
			out = append(out, c)
		default:
			out = append(out, '_')
		}
	}
	return string(out)
}
