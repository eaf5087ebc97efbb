; What is loaded from a local after its lifetime may not be used.
; expect: failed dangling
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define i32 @main() {
  %cell = alloca i32
  call void @llvm.lifetime.start.p0(ptr %cell)
  store i32 0, ptr %cell
  call void @llvm.lifetime.end.p0(ptr %cell)
  %early = load i32, ptr %cell
  ret i32 %early
}
