package llvm

import (
	"fmt"
	"slices"
	"testing"

	"cupel/internal/front/bitcode/bitcodetest"
	"cupel/internal/ir"
)

func describe(t *ir.SourceType) string {
	text := fmt.Sprintf("%s/%d/%d", t.Name, t.Kind, t.Size)
	for _, f := range t.Fields {
		text += fmt.Sprintf(" %s@%d+%d:%s", f.Name, f.BitOffset, f.Bits, f.Type.Name)
	}
	for _, e := range t.Enumerators {
		text += fmt.Sprintf(" %s=%d", e.Name, e.Value)
	}
	return text
}

func TestVariablesAndSignatures(t *testing.T) {
	const source = `typedef unsigned char byte;
		enum sign { MINUS = -1, PLUS = 1 };
		struct node { const struct node *next; byte grid[2][3]; unsigned flag : 3; };
		enum sign mood;
		short keep(void *);
		int f(const byte first, double second) {
			struct node local;
			return keep(&local);
		}`
	for _, version := range bitcodetest.Versions {
		m := compile(t, version, source, "--target=x86_64-linux")
		f, signature, mood := function(m, "f"), symbol(m, "f").Signature(), must(symbol(m, "mood").Global()).Variable()
		allocas := find(f, ir.Alloca)
		local, call := f.Debug.Variable(allocas[len(allocas)-1].Var), f.Debug.Locate(find(f, ir.Call)[0].Pos)[0]
		got := []string{
			fmt.Sprint(local.Name, local.Declared.Line, local.Declared.Function), describe(local.Type), describe(local.Type.Fields[1].Type.Elem),
			mood.Name, describe(mood.Type), describe(symbol(m, "keep").Signature().Result),
			signature.Params[0].Name, describe(signature.Params[0].Type), signature.Params[1].Name, describe(signature.Params[1].Type),
			fmt.Sprint(call.Function, call.Line, call.Column, f.Debug.Locate(0)[0].Line),
		}
		want := []string{
			"local7f", fmt.Sprintf("node/%d/16 next@0+64:node * grid@64+48:byte[2][3] flag@112+3:unsigned int", ir.StructType),
			fmt.Sprintf("byte[3]/%d/3", ir.ArrayType),
			"mood", fmt.Sprintf("sign/%d/4 MINUS=-1 PLUS=1", ir.EnumType), fmt.Sprintf("short/%d/2", ir.SignedType),
			"first", fmt.Sprintf("byte/%d/1", ir.UnsignedCharType), "second", fmt.Sprintf("double/%d/8", ir.FloatType),
			"f8 11 6",
		}
		if !slices.Equal(got, want) {
			t.Errorf("clang %s:\ngot  %q\nwant %q", version, got, want)
		}
	}
}

func TestLocations(t *testing.T) {
	const source = `void g();
		namespace outer { struct S { static void inner() { g(); } }; }
		void f() { outer::S::inner(); }`
	for flags, want := range map[string]string{"-g": "outer::S::inner:2 f:3 ", "-g0": "f:0 "} {
		data := bitcodetest.Clang(t, bitcodetest.Latest, []byte(source), "-xc++ -O2 - "+flags)
		f, got := function(must(Read("test", data, Options{})), "_Z1fv"), ""
		for _, at := range f.Debug.Locate(find(f, ir.Call)[0].Pos) {
			got += fmt.Sprintf("%s:%d ", at.Function, at.Line)
		}
		if got != want {
			t.Errorf("%s: the call is at %q, want %q", flags, got, want)
		}
	}
}
