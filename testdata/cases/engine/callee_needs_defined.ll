; expect: failed uninitialised
define internal void @take(i32 noundef %x) {
  ret void
}

define i32 @main() {
  call void @take(i32 undef)
  ret i32 0
}
