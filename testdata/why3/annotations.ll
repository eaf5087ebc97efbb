; Both forms of WhyR's annotations.
; unproved: wraps_assertion_1 unordered_ensures_1
%pair = type { i32, [2 x i8] }
@total = global i32 0

declare !whyr.ensures !{!{!"war", !"result ugt %0"}} !whyr.requires !{!{!"war", !"%0 ult (i32)9"}} !whyr.assigns !{} i32 @next(i32)

define i32 @twice() !whyr.ensures !{!{!"ugt", !{!"result"}, i32 3}} {
  %r = call i32 @next(i32 3), !whyr.assert !{!{!"war", !"%r != (i32)0"}}
  ret i32 %r
}

define void @bump() !whyr.assigns !{!{!"war", !"(set){@total}"}} !whyr.ensures !{!{!"war", !"*@total == old *@total + (i32)1"}} {
  %v = load i32, i32* @total
  %w = add i32 %v, 1
  store i32 %w, i32* @total
  ret void
}

define i5 @odd(i5 %x) !whyr.requires !{!{!"war", !"%x == (i5 sext) max"}} !whyr.ensures !{!{!"war", !"(int sext) result == -16"}} {
  %y = add i5 %x, 1
  ret i5 %y
}

define %pair @built(<2 x i32> %v) !whyr.ensures !{!{!"war", !"result[0] == %v[1] && result[1] == {(i8)1, (i8)2}"}} {
  %x = extractelement <2 x i32> %v, i32 1
  %p = insertvalue %pair { i32 0, [2 x i8] [i8 1, i8 2] }, i32 %x, 0
  ret %pair %p
}

define void @mathematics() !whyr.ensures !{!{!"war", !"(forall int $n; $n + 1 > $n) && (forall real $x; $x > 0.0 ==> $x / 2.0 < $x) && (set){1, 2} in (0..3)"}} {
  ret void
}

define void @zero(i8* %p, i32 %n)
    !whyr.requires !{!{!"war", !"%n sgt (i32)0 && valid(%p, %n)"}}
    !whyr.assigns !{!{!"war", !"(set){%p} offset (0..(int sext)%n)"}}
    !whyr.ensures !{!{!"war", !"forall i32 $k; (i32)0 sle $k && $k slt %n ==> %p[$k] == (i8)0"}} {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %at = getelementptr i8, i8* %p, i32 %i, !whyr.invariant !{!{!"war", !"(i32)0 sle %i && %i slt %n && (forall i32 $k; (i32)0 sle $k && $k slt %i ==> %p[$k] == (i8)0)"}}
  store i8 0, i8* %at
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

define void @wraps() {
entry:
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  br label %loop, !whyr.assert !{!{!"war", !"%i sge (i8)0"}}
}

define i1 @unordered(double %x) !whyr.requires !{!{!"war", !"%x foeq %x"}} !whyr.ensures !{!{!"war", !"(bool) result"}} {
  %u = fcmp uno double %x, %x
  ret i1 %u
}
