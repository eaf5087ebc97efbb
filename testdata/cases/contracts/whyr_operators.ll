; WhyR's operators, in its two forms.
; expect: verified
%pair = type { i32, [2 x i8] }
@g = global %pair zeroinitializer

define void @precedence() !whyr.ensures !{!{!"war", !"named: 1 + 2 * 3 == 7 && 7 - 2 - 1 == 4 && (false ==> false ==> false) && (true || true && false) && -7 / 2 == -3 && -7 rem 2 == -1"}} {
  ret void
}

define i8 @widths(i8 %x) !whyr.ensures !{!{!"war", !"(int zext) %x * (int zext) %x <= 65025 && (i32 sext) result sle (i32)127 && %x shl 8 == (i8)0 && (i8)256 == (i8)0"}} {
  ret i8 %x
}

define void @sets(i32 %x) !whyr.ensures !{!{!"war", !"%x in (set){(i32)1, %x} && !(3 in (0..3)) && (set){0, 1} == (0..2) && (set){@g} offset (0..1) == (set){@g}"}} {
  ret void
}

define void @bounded() !whyr.ensures !{!{!"war", !"forall int $i; 0 <= $i && $i < 100 ==> $i + 1 <= 100"}} {
  ret void
}

define double @floats(double %x) !whyr.ensures !{!{!"war", !"result == %x && (double)0.0 != -(double)0.0 && (float)(1.0 / 4.0) foeq (float)(double)0.25"}} {
  ret double %x
}

define void @members() !whyr.assigns !{!{!"war", !"(set){&@g[0][1][1]}"}}
    !whyr.ensures !{!{!"war", !"*@g == (old *@g)[1 = (old *@g)[1][1 = (i8)7]]"}} {
  %at = getelementptr %pair, %pair* @g, i32 0, i32 1, i32 1
  store i8 7, i8* %at
  ret void
}

define i32 @tuples(i32 %n)
    !whyr.requires !{!{!"neq", !{!"arg", !"n"}, !{!"minint", !{!"typeof", i32 0}}}}
    !whyr.ensures !{!{!{!"let", !"named", !{!"abs.c", !"3", !"1", !"9"}}, !{!{!"r", !{!"typeof", i32 0}, !{!"result"}}}, !{!"sge", !{!"local", !"r"}, i32 0}}} {
  %below = icmp slt i32 %n, 0
  %negated = sub nsw i32 0, %n
  %r = select i1 %below, i32 %negated, i32 %n, !whyr.assert !{!{!"or", !{!"eq", !{!"var", !"r"}, !{!"var", !"n"}}, !{!"bool", !{!"var", !"below"}}}}
  ret i32 %r
}
