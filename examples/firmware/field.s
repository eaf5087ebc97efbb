@ WebAssembly takes a shift's count modulo 32. Arm does not.
	.syntax unified
	.globl	field
	.type	field, %function
field:
	lsrs	r0, r1
	and	r0, #15
	bx	lr
