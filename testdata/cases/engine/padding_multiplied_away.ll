; An optimiser shifts a bit-field's undefined neighbours out by multiplying.
; expect: verified
@fields = global { i8, i8 } { i8 0, i8 undef }, align 2

define i32 @main() {
  %both = load i16, ptr @fields
  %negated = mul i16 %both, -256
  %result = zext i16 %negated to i32
  ret i32 %result
}
