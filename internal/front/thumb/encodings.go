package thumb

import (
	"fmt"
	"strings"
)

// A row is an encoding's bits, a colon, its mnemonic and its operands. The first row that matches
// decides, and one without a mnemonic rules its bits out.
//
// In the bits, a letter names a field; spaces mean nothing. Field S sets the flags. A mnemonic
// that ends in ? sets them outside an IT block, and one that ends in ! may not be in one. A type F
// is f32 or f64, as field z says. The operands are explained in operands.go.

const narrowRows = `
00000 00000 mmm ddd: mov! Rd Rm
00000 iiiii mmm ddd: lsl? Rd Rm #i
00001 iiiii mmm ddd: lsr? Rd Rm #count
00010 iiiii mmm ddd: asr? Rd Rm #count
0001100 mmm nnn ddd: add? Rd Rn Rm
0001101 mmm nnn ddd: sub? Rd Rn Rm
0001110 iii nnn ddd: add? Rd Rn #i
0001111 iii nnn ddd: sub? Rd Rn #i
00100 ddd iiiiiiii: mov? Rd #i
00101 nnn iiiiiiii: cmp Rn #i
00110 ddd iiiiiiii: add? Rd #i
00111 ddd iiiiiiii: sub? Rd #i
010000 0000 mmm ddd: and? Rd Rm
010000 0001 mmm ddd: eor? Rd Rm
010000 0010 mmm ddd: lsl? Rd Rm
010000 0011 mmm ddd: lsr? Rd Rm
010000 0100 mmm ddd: asr? Rd Rm
010000 0101 mmm ddd: adc? Rd Rm
010000 0110 mmm ddd: sbc? Rd Rm
010000 0111 mmm ddd: ror? Rd Rm
010000 1000 mmm nnn: tst Rn Rm
010000 1001 nnn ddd: rsb? Rd Rn #0
010000 1010 mmm nnn: cmp Rn Rm
010000 1011 mmm nnn: cmn Rn Rm
010000 1100 mmm ddd: orr? Rd Rm
010000 1101 nnn ddd: mul? Rd Rn Rd
010000 1110 mmm ddd: bic? Rd Rm
010000 1111 mmm ddd: mvn? Rd Rm
01000100 1 1111 111:
01000100 d 1101 ddd: add Pd sp Pd
01000100 d mmmm ddd: add Pd Pm
01000101 0 0mmm nnn:
01000101 n mmmm nnn: cmp Xn Xm
01000110 d mmmm ddd: mov Pd Pm
01000111 0 mmmm 000: bx Rm
01000111 1 mmmm 000: blx Rm
01001 ttt iiiiiiii: ldr Rt [pc]
0101000 mmm nnn ttt: str Rt [n,m]
0101001 mmm nnn ttt: strh Rt [n,m]
0101010 mmm nnn ttt: strb Rt [n,m]
0101011 mmm nnn ttt: ldrsb Rt [n,m]
0101100 mmm nnn ttt: ldr Rt [n,m]
0101101 mmm nnn ttt: ldrh Rt [n,m]
0101110 mmm nnn ttt: ldrb Rt [n,m]
0101111 mmm nnn ttt: ldrsh Rt [n,m]
01100 iiiii nnn ttt: str Rt [n,4i]
01101 iiiii nnn ttt: ldr Rt [n,4i]
01110 iiiii nnn ttt: strb Rt [n,i]
01111 iiiii nnn ttt: ldrb Rt [n,i]
10000 iiiii nnn ttt: strh Rt [n,2i]
10001 iiiii nnn ttt: ldrh Rt [n,2i]
10010 ttt iiiiiiii: str Rt [sp]
10011 ttt iiiiiiii: ldr Rt [sp]
10100 ddd iiiiiiii: adr Rd #4i
10101 ddd iiiiiiii: add Rd sp #4i
10110000 0 iiiiiii: add sp #4i
10110000 1 iiiiiii: sub sp #4i
1011 00i1 iiiii nnn: cbz Rn forward
1011 10i1 iiiii nnn: cbnz Rn forward
10110010 00 mmm ddd: sxth Rd Rm
10110010 01 mmm ddd: sxtb Rd Rm
10110010 10 mmm ddd: uxth Rd Rm
10110010 11 mmm ddd: uxtb Rd Rm
1011010 L rrrrrrrr: push {r}
1011110 C rrrrrrrr: pop {r}
10111010 00 mmm ddd: rev Rd Rm
10111010 01 mmm ddd: rev16 Rd Rm
10111010 11 mmm ddd: revsh Rd Rm
10111111 0000 0000: nop
10111111 cccc 0000:
10111111 cccc kkkk: it block
11000 nnn rrrrrrrr: stm n! {r}
11001 nnn rrrrrrrr: ldm n!? {r}
11011110 iiiiiiii: udf #i
1101 cccc iiiiiiii: b label
11100 iiiiiiiiiii: b label
`

const wideRows = `
1110100 010 1 1 1101 CL0 rrrrrrrrrrrrr: pop {r}
1110100 100 1 0 1101 0L0 rrrrrrrrrrrrr: push {r}
1110100 010 W 0 nnnn 0L0 rrrrrrrrrrrrr: stm n! {r}
1110100 010 W 1 nnnn CL0 rrrrrrrrrrrrr: ldm n! {r}
1110100 100 W 0 nnnn 0L0 rrrrrrrrrrrrr: stmdb n! {r}
1110100 100 W 1 nnnn CL0 rrrrrrrrrrrrr: ldmdb n! {r}
111010001101 nnnn 11110000 0000 mmmm: tbb [table]
111010001101 nnnn 11110000 0001 mmmm: tbh [table*2]
1110100 PU1W0 nnnn tttt aaaa iiiiiiii: strd Rt Ra [n,4i]
1110100 PU1W1 nnnn tttt aaaa iiiiiiii: ldrd Rt Ra [n,4i]
1110101 0010 0 1111 0000 dddd 0000 1101: mov Rd sp
1110101 0010 0 1111 0000 1101 0000 mmmm: mov sp Rm
1110101 0010 S 1111 0000 dddd 0000 mmmm: mov Rd Rm
1110101 0010 S 1111 0000 dddd 0011 mmmm: rrx Rd Rm
1110101 0010 S 1111 0iii dddd ii00 mmmm: lsl Rd Rm #i
1110101 0010 S 1111 0iii dddd ii01 mmmm: lsr Rd Rm #count
1110101 0010 S 1111 0iii dddd ii10 mmmm: asr Rd Rm #count
1110101 0010 S 1111 0iii dddd ii11 mmmm: ror Rd Rm #i
1110101 0110 0 nnnn 0iii dddd iiy0 mmmm: pkh Rd Rn packed
11110i 0 0010 S 1111 0iii dddd iiiiiiii: mov Rd #expanded
11110i 1 0000 0 1111 0iii dddd iiiiiiii: addw Rd pc #i
11110i 1 0101 0 1111 0iii dddd iiiiiiii: subw Rd pc #i
11110i 1 0000 0 1101 0iii dddd iiiiiiii: addw Xd sp #i
11110i 1 0101 0 1101 0iii dddd iiiiiiii: subw Xd sp #i
11110i 1 0000 0 nnnn 0iii dddd iiiiiiii: addw Rd Rn #i
11110i 1 0101 0 nnnn 0iii dddd iiiiiiii: subw Rd Rn #i
11110i 1 0010 0 jjjj 0iii dddd iiiiiiii: movw Rd #ji
11110i 1 0110 0 jjjj 0iii dddd iiiiiiii: movt Rd #ji
11110 0 110010 nnnn 0000 dddd 0000 wwww: ssat16 Rd #w+1 Rn
11110 0 111010 nnnn 0000 dddd 0000 wwww: usat16 Rd #w Rn
11110 0 11x010 nnnn 0000 dddd 00xx xxxx:
11110 0 1100y0 mmmm 0iii dddd ii0 wwwww: ssat Rd #w+1 packed
11110 0 1110y0 mmmm 0iii dddd ii0 wwwww: usat Rd #w packed
11110 0 110100 nnnn 0iii dddd ii0 wwwww: sbfx Rd Rn #i #width
11110 0 111100 nnnn 0iii dddd ii0 wwwww: ubfx Rd Rn #i #width
11110 0 110110 1111 0iii dddd ii0 wwwww: bfc Rd #i #span
11110 0 110110 nnnn 0iii dddd ii0 wwwww: bfi Rd Rn #i #span
11110011 1010 1111 1000 0000 0000 0000: nop
111101111111 iiii 1010 iiiiiiiiiiii: udf #i
11110 s cccc jjjjjj 10J0K iiiiiiiiiii: b near
11110 s jjjjjjjjjj 10J1K iiiiiiiiiii: b far
11110 s jjjjjjjjjj 11J1K iiiiiiiiiii: bl far
11111010 000S nnnn 1111 dddd 0000 mmmm: lsl Rd Rn Rm
11111010 001S nnnn 1111 dddd 0000 mmmm: lsr Rd Rn Rm
11111010 010S nnnn 1111 dddd 0000 mmmm: asr Rd Rn Rm
11111010 011S nnnn 1111 dddd 0000 mmmm: ror Rd Rn Rm
11111010 1000 nnnn 1111 dddd 1000 mmmm: qadd Rd Rm Rn
11111010 1000 nnnn 1111 dddd 1001 mmmm: qdadd Rd Rm Rn
11111010 1000 nnnn 1111 dddd 1010 mmmm: qsub Rd Rm Rn
11111010 1000 nnnn 1111 dddd 1011 mmmm: qdsub Rd Rm Rn
11111010 1001 nnnn 1111 dddd 1000 mmmm: rev Rd twice
11111010 1001 nnnn 1111 dddd 1001 mmmm: rev16 Rd twice
11111010 1001 nnnn 1111 dddd 1010 mmmm: rbit Rd twice
11111010 1001 nnnn 1111 dddd 1011 mmmm: revsh Rd twice
11111010 1010 nnnn 1111 dddd 1000 mmmm: sel Rd Rn Rm
11111010 1011 nnnn 1111 dddd 1000 mmmm: clz Rd twice
11111011 0000 nnnn aaaa dddd 0001 mmmm: mls Rd Rn Rm Ra
11111011 0110 nnnn aaaa dddd 0000 mmmm: smmls Rd Rn Rm Ra
11111011 0110 nnnn aaaa dddd 0001 mmmm: smmlsr Rd Rn Rm Ra
11111011 1001 nnnn 1111 dddd 1111 mmmm: sdiv Rd Rn Rm
11111011 1011 nnnn 1111 dddd 1111 mmmm: udiv Rd Rn Rm
`

const floatRows = `
11101110 0D00 nnnn dddd 101z N0M0 mmmm: vmla.F Fd Fn Fm
11101110 0D00 nnnn dddd 101z N1M0 mmmm: vmls.F Fd Fn Fm
11101110 0D01 nnnn dddd 101z N0M0 mmmm: vnmls.F Fd Fn Fm
11101110 0D01 nnnn dddd 101z N1M0 mmmm: vnmla.F Fd Fn Fm
11101110 0D10 nnnn dddd 101z N0M0 mmmm: vmul.F Fd Fn Fm
11101110 0D10 nnnn dddd 101z N1M0 mmmm: vnmul.F Fd Fn Fm
11101110 0D11 nnnn dddd 101z N0M0 mmmm: vadd.F Fd Fn Fm
11101110 0D11 nnnn dddd 101z N1M0 mmmm: vsub.F Fd Fn Fm
11101110 1D00 nnnn dddd 101z N0M0 mmmm: vdiv.F Fd Fn Fm
11101110 1D01 nnnn dddd 101z N0M0 mmmm: vfnms.F Fd Fn Fm
11101110 1D01 nnnn dddd 101z N1M0 mmmm: vfnma.F Fd Fn Fm
11101110 1D10 nnnn dddd 101z N0M0 mmmm: vfma.F Fd Fn Fm
11101110 1D10 nnnn dddd 101z N1M0 mmmm: vfms.F Fd Fn Fm
11101110 1D11 iiii dddd 101z 0000 iiii: vmov.F Fd #float
11101110 1D11 0000 dddd 101z 01M0 mmmm: vmov.F Fd Fm
11101110 1D11 0000 dddd 101z 11M0 mmmm: vabs.F Fd Fm
11101110 1D11 0001 dddd 101z 01M0 mmmm: vneg.F Fd Fm
11101110 1D11 0001 dddd 101z 11M0 mmmm: vsqrt.F Fd Fm
11101110 1D11 0100 dddd 101z 01M0 mmmm: vcmp.F Fd Fm
11101110 1D11 0100 dddd 101z 11M0 mmmm: vcmpe.F Fd Fm
11101110 1D11 0101 dddd 101z 0100 0000: vcmp.F Fd #0
11101110 1D11 0101 dddd 101z 1100 0000: vcmpe.F Fd #0
11101110 1D11 0110 dddd 101z 01M0 mmmm: vrintr.F Fd Fm
11101110 1D11 0110 dddd 101z 11M0 mmmm: vrintz.F Fd Fm
11101110 1D11 0111 dddd 101z 01M0 mmmm: vrintx.F Fd Fm
11101110 1D11 0111 dddd 1010 11M0 mmmm: vcvt.f64.f32 Dd Sm
11101110 1D11 0111 dddd 1011 11M0 mmmm: vcvt.f32.f64 Sd Dm
11101110 1D11 1000 dddd 101z 01M0 mmmm: vcvt.F.u32 Fd Sm
11101110 1D11 1000 dddd 101z 11M0 mmmm: vcvt.F.s32 Fd Sm
11101110 1D11 1100 dddd 101z 11M0 mmmm: vcvt.u32.F Sd Fm
11101110 1D11 1101 dddd 101z 11M0 mmmm: vcvt.s32.F Sd Fm
11101110 1D11 1100 dddd 101z 01M0 mmmm: vcvtr.u32.F Sd Fm
11101110 1D11 1101 dddd 101z 01M0 mmmm: vcvtr.s32.F Sd Fm
11111110 0D00 nnnn dddd 101z N0M0 mmmm: vseleq.F! Fd Fn Fm
11111110 0D01 nnnn dddd 101z N0M0 mmmm: vselvs.F! Fd Fn Fm
11111110 0D10 nnnn dddd 101z N0M0 mmmm: vselge.F! Fd Fn Fm
11111110 0D11 nnnn dddd 101z N0M0 mmmm: vselgt.F! Fd Fn Fm
11111110 1D00 nnnn dddd 101z N0M0 mmmm: vmaxnm.F! Fd Fn Fm
11111110 1D00 nnnn dddd 101z N1M0 mmmm: vminnm.F! Fd Fn Fm
11101110 0000 nnnn tttt 1010 N001 0000: vmov Sn Rt
11101110 0001 nnnn tttt 1010 N001 0000: vmov Rt Sn
11101110 00x0 nnnn tttt 1011 0001 0000: vmov.32 lane Rt
11101110 00x1 nnnn tttt 1011 0001 0000: vmov.32 Rt lane
11101100 0100 aaaa tttt 1010 00M1 mmmm: vmov Sm Sm+1 Rt Ra
11101100 0101 aaaa tttt 1010 00M1 mmmm: vmov Rt Ra Sm Sm+1
11101100 0100 aaaa tttt 1011 00M1 mmmm: vmov Dm Rt Ra
11101100 0101 aaaa tttt 1011 00M1 mmmm: vmov Rt Ra Dm
11101110 1111 0001 1111 1010 0001 0000: vmrs APSR_nzcv fpscr
11101101 UD00 nnnn dddd 101z iiiiiiii: vstr Fd [n,4i]
11101101 UD01 nnnn dddd 101z iiiiiiii: vldr Fd [n,4i]
11101101 0D10 1101 dddd 101z iiiiiiii: vpush {F}
11101100 1D11 1101 dddd 101z iiiiiiii: vpop {F}
11101100 1DW0 nnnn dddd 101z iiiiiiii: vstmia n! {F}
11101100 1DW1 nnnn dddd 101z iiiiiiii: vldmia n! {F}
11101101 0D10 nnnn dddd 101z iiiiiiii: vstmdb n! {F}
11101101 0D11 nnnn dddd 101z iiiiiiii: vldmdb n! {F}
`

// familyRows spells out the encodings that come in regular families.
func familyRows() string {
	var rows strings.Builder
	row := func(format string, args ...any) { _, _ = fmt.Fprintf(&rows, format+"\n", args...) }
	// each visits a list of bits=name, in which a name may have a second after a slash.
	each := func(family string, visit func(bits, name, other string)) {
		for member := range strings.FieldsSeq(family) {
			bits, names, _ := strings.Cut(member, "=")
			name, other, _ := strings.Cut(names, "/")
			visit(bits, name, other)
		}
	}
	each("0000=and/tst 0001=bic 0010=orr 0011=orn/mvn 0100=eor/teq 1000=add/cmn 1010=adc 1011=sbc 1101=sub/cmp 1110=rsb", func(op, name, other string) {
		for _, form := range [][3]string{{"1110101", "iiyymmmm", "shifted"}, {"11110i0", "iiiiiiii", "#expanded"}} {
			variant := func(flags, n, d, text string) {
				row("%s%s%s%s0iii%s%s: %s %s", form[0], op, flags, n, d, form[1], text, form[2])
			}
			switch other {
			case "mvn":
				variant("S", "1111", "dddd", "mvn Rd")
			case "tst", "teq":
				variant("1", "nnnn", "1111", other+" Rn")
			case "cmn", "cmp":
				variant("1", "nnnn", "1111", other+" Xn")
				variant("S", "1101", "dddd", name+" Xd sp")
			}
			variant("S", "nnnn", "dddd", name+" Rd Rn")
		}
	})
	each("0.000=strb 0.010=strh 0.100=str 0.001=ldrb 0.011=ldrh 0.101=ldr 1.001=ldrsb 1.011=ldrsh", func(op, name, _ string) {
		prefix, t := "1111100"+strings.Replace(op, ".", "%s", 1), map[string]string{"str": "Xt", "ldr": "Pt"}[name]
		if t == "" {
			t = "Rt"
		}
		if name[0] == 'l' {
			row(prefix+"1111 tttt iiiiiiiiiiii: %s %s [pc,i]", "U", name, t)
		}
		row(prefix+"nnnn tttt iiiiiiiiiiii: %s %s [n,i]", "1", name, t)
		row(prefix+"nnnn tttt 1110 iiiiiiii:", "0")
		row(prefix+"nnnn tttt 1PUW iiiiiiii: %s %s [n,i]", "0", name, t)
		row(prefix+"nnnn tttt 000000 ii mmmm: %s %s [n,m]", "0", name, t)
	})
	each("000=sxth/sxtah 001=uxth/uxtah 010=sxtb16/sxtab16 011=uxtb16/uxtab16 100=sxtb/sxtab 101=uxtb/uxtab", func(op, name, adding string) {
		row("11111010 0%s 1111 1111 dddd 10ii mmmm: %s Rd rotated", op, name)
		row("11111010 0%s nnnn 1111 dddd 10ii mmmm: %s Rd Rn rotated", op, adding)
	})
	each("001=add16 010=asx 110=sax 101=sub16 000=add8 100=sub8", func(op, name, _ string) {
		each("000=s 001=q 010=sh 100=u 101=uq 110=uh", func(kind, prefix, _ string) {
			row("11111010 1%s nnnn 1111 dddd 0%s mmmm: %s%s Rd Rn Rm", op, kind, prefix, name)
		})
	})
	each(`00000=mul/mla 00100=smulbb/smlabb 00101=smulbt/smlabt 00110=smultb/smlatb 00111=smultt/smlatt
		01000=smuad/smlad 01001=smuadx/smladx 01100=smulwb/smlawb 01101=smulwt/smlawt 10000=smusd/smlsd
		10001=smusdx/smlsdx 10100=smmul/smmla 10101=smmulr/smmlar 11100=usad8/usada8`, func(op, name, adding string) {
		row("11111011 0%s nnnn 1111 dddd 00%s mmmm: %s Rd Rn Rm", op[:3], op[3:], name)
		row("11111011 0%s nnnn aaaa dddd 00%s mmmm: %s Rd Rn Rm Ra", op[:3], op[3:], adding)
	})
	each(`0000000=smull 0100000=umull 1000000=smlal 1100000=umlal 1100110=umaal 1001000=smlalbb 1001001=smlalbt
		1001010=smlaltb 1001011=smlaltt 1001100=smlald 1001101=smlaldx 1011100=smlsld 1011101=smlsldx`, func(op, name, _ string) {
		row("11111011 1%s nnnn tttt aaaa %s mmmm: %s Rt Ra Rn Rm", op[:3], op[3:], name)
	})
	each("00=a 01=n 10=p 11=m", func(op, mode, _ string) {
		row("11111110 1D11 10%s dddd 101z 01M0 mmmm: vrint%s.F! Fd Fm", op, mode)
		row("11111110 1D11 11%s dddd 101z 01M0 mmmm: vcvt%s.u32.F! Sd Fm", op, mode)
		row("11111110 1D11 11%s dddd 101z 11M0 mmmm: vcvt%s.s32.F! Sd Fm", op, mode)
	})
	return rows.String()
}
