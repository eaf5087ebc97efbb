; What compilers seldom emit, in the syntax of LLVM 22.
target datalayout = "e-p:64:64-i64:64-p1:32:32"
target triple = "x86_64-unknown-linux-gnu"

%pair = type <{ i8, i64 }>

@bytes = global [3 x i8] c"a\00\FF"
@words = weak constant [2 x i16] [i16 -1, i16 7], align 1024
@floats = internal global { half, bfloat, float, fp128, ppc_fp128, x86_fp80 } { half 0xH3C01, bfloat 0xR3F81, float 0x3FB99999A0000000, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001, x86_fp80 0xKC000C90FDAA22168C235 }
@wide = global { i65, i200, i1, i64 } { i65 -1, i200 18446744073709551616, i1 true, i64 -9223372036854775808 }
@relative = global i32 trunc (i64 sub (i64 ptrtoint (ptr @bytes to i64), i64 ptrtoint (ptr getelementptr inbounds ([2 x i16], ptr @words, i64 0, i64 1) to i64)) to i32)
@ranged = global ptr getelementptr inbounds inrange(-2, 2) (i8, ptr @words, i64 2)
@partly = global %pair <{ i8 undef, i64 poison }>
@mask = global <4 x i1> <i1 true, i1 false, i1 true, i1 true>
@far = addrspace(1) global i8 0
@same = alias i8, ptr @bytes
@chosen = ifunc void (), ptr @resolve

declare i32 @personality(...)
declare void @any(...)
declare void @llvm.assume(i1)

define ptr @resolve() {
  ret ptr dso_local_equivalent @any
}

define i7 @flags(i7 %a, i7 %b, ptr %p, double %d) {
  %1 = add nuw nsw i7 %a, -3
  %2 = sub nuw i7 %1, %b
  %3 = mul nsw i7 %2, %b
  %4 = udiv exact i7 %3, %a
  %5 = sdiv exact i7 %4, %a
  %6 = urem i7 %5, %a
  %7 = srem i7 %6, %a
  %8 = shl nuw i7 %7, %a
  %9 = lshr exact i7 %8, 1
  %10 = ashr exact i7 %9, 1
  %11 = or disjoint i7 %10, %b
  %12 = xor i7 %11, %b
  %13 = and i7 %12, %b
  %14 = trunc nuw nsw i7 %13 to i2
  %15 = zext nneg i2 %14 to i129
  %16 = uitofp nneg i129 %15 to half
  %17 = fpext nnan half %16 to double
  %18 = frem ninf double %17, %d
  %19 = fneg nnan ninf double %18
  %20 = fcmp nnan une double %19, 0x7FF8000000000000
  %21 = icmp samesign sge i7 %a, %b
  %22 = select nnan i1 %21, double %d, double %19
  %23 = fptoui double %22 to i7
  %24 = getelementptr nusw nuw %pair, ptr %p, i7 %a, i32 1
  %25 = ptrtoaddr ptr %24 to i64
  %26 = addrspacecast ptr %24 to ptr addrspace(1)
  %27 = freeze i7 %23
  ret i7 %27
}

define void @memory(ptr %p, <2 x i64> %indices, <vscale x 2 x i8> %s) {
  %slot = alloca %pair, i16 3, align 4294967296
  %pointers = getelementptr i32, ptr %p, <2 x i64> %indices
  %same = icmp eq <2 x ptr> %pointers, zeroinitializer
  %whole = load volatile { i8, [2 x float] }, ptr %p, align 2
  %part = extractvalue { i8, [2 x float] } %whole, 1, 1
  %changed = insertvalue { i8, [2 x float] } %whole, float %part, 1, 0
  store atomic volatile float %part, ptr %p release, align 4
  %old = atomicrmw volatile fmax ptr %p, float %part monotonic, align 8
  %swap = cmpxchg weak volatile ptr %p, ptr null, ptr %p acq_rel monotonic, align 16
  %next = va_arg ptr %p, double
  %longer = shufflevector <2 x i64> %indices, <2 x i64> poison, <3 x i32> <i32 1, i32 poison, i32 0>
  %doubled = add <vscale x 2 x i8> %s, %s
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %slot) ]
  ret void
}

define i32 @forward(i32 %x) {
entry:
  br label %define
use:
  %sum = add i32 %later, %later
  call void (...) @any(i32 %later, i8 1)
  callbr void asm "jmp ${0:l}", "!i"() to label %done [label %define]
define:
  %later = phi i32 [ %x, %entry ], [ %sum, %use ]
  br label %use
done:
  ret i32 %sum
}

define void @funclets() personality ptr @personality {
entry:
  invoke void (...) @any() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %tidy
handler:
  %caught = catchpad within %switch [ptr null, i32 64]
  catchret from %caught to label %done
tidy:
  %pad = cleanuppad within none []
  cleanupret from %pad unwind to caller
done:
  unreachable
}

define void @filter() personality ptr @personality {
  invoke void (...) @any() to label %done unwind label %pad
pad:
  %landed = landingpad { ptr, i32 } cleanup catch ptr @bytes filter [1 x ptr] [ptr @words]
  %selector = extractvalue { ptr, i32 } %landed, 1
  resume { ptr, i32 } %landed
done:
  ret void
}
