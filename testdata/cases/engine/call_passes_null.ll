; expect: failed null
define internal void @take(i8* %x) {
  ret void
}

define i32 @main() {
  call void @take(i8* noundef nonnull null)
  ret i32 0
}
