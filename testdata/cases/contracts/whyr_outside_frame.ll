; A range leaves out its end.
; expect: failed
define void @f(i32* %p) !whyr.requires !{!{!"war", !"valid(%p, 3)"}} !whyr.assigns !{!{!"war", !"(set){%p} offset (0..2)"}} {
  %at = getelementptr i32, i32* %p, i32 2
  store i32 1, i32* %at
  ret void
}
