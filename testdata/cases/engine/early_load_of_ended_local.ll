; An optimiser may load from a local between its lifetimes, as long as nothing uses the result.
; expect: verified
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)

define i32 @main() {
  %cell = alloca i32
  call void @llvm.lifetime.start.p0(ptr %cell)
  store i32 0, ptr %cell
  call void @llvm.lifetime.end.p0(ptr %cell)
  %early = load i32, ptr %cell
  call void @llvm.lifetime.start.p0(ptr %cell)
  store i32 %early, ptr %cell
  call void @llvm.lifetime.end.p0(ptr %cell)
  ret i32 0
}
