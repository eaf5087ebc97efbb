; expect: failed invalid-value
define internal i32 @five() {
  ret i32 5
}

define i32 @main() {
  %x = call noundef i32 @five(), !range !0
  ret i32 0
}

!0 = !{i32 0, i32 2}
