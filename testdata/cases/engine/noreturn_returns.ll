; expect: failed unreachable
define internal void @stop() noreturn {
  ret void
}

define i32 @main() {
  call void @stop()
  ret i32 0
}
