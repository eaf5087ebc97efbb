// Package emulator runs Thumb code on Unicorn's Cortex-M7, as an oracle for tests.
package emulator

/*
#cgo LDFLAGS: -lunicorn
#include <unicorn/unicorn.h>

static uc_err choose_m7(uc_engine *uc) { return uc_ctl_set_cpu_model(uc, UC_CPU_ARM_CORTEX_M7); }
static uc_err forget_code(uc_engine *uc, uint64_t from, uint64_t to) { return uc_ctl_remove_cache(uc, from, to); }
*/
import "C"

import (
	"testing"
	"unsafe"
)

// Register names a register.
type Register C.int

// The registers that Core and Single do not name. Status has NZCV and GE where the APSR has them.
const (
	Status Register = C.UC_ARM_REG_CPSR
	FPSCR  Register = C.UC_ARM_REG_FPSCR
)

// Core returns one of r0 to r15.
func Core(r int) Register {
	if r >= 13 {
		return [...]Register{C.UC_ARM_REG_SP, C.UC_ARM_REG_LR, C.UC_ARM_REG_PC}[r-13]
	}
	return C.UC_ARM_REG_R0 + Register(r)
}

// Single returns one of s0 to s31.
func Single(s int) Register { return C.UC_ARM_REG_S0 + Register(s) }

// CPU is a processor and its memory. Any misuse fails the test.
type CPU struct {
	t     testing.TB
	uc    *C.uc_engine
	reset *C.uc_context
}

// New returns a processor that lasts as long as the test.
func New(t testing.TB) *CPU {
	var uc *C.uc_engine
	var reset *C.uc_context
	cpu := &CPU{t: t}
	cpu.check(C.uc_open(C.UC_ARCH_ARM, C.UC_MODE_THUMB, &uc))
	cpu.check(C.choose_m7(uc))
	cpu.check(C.uc_context_alloc(uc, &reset))
	cpu.check(C.uc_context_save(uc, reset))
	t.Cleanup(func() {
		C.uc_context_free(reset)
		C.uc_close(uc)
	})
	cpu.uc, cpu.reset = uc, reset
	return cpu
}

func (cpu *CPU) check(err C.uc_err) {
	if err != C.UC_ERR_OK {
		cpu.t.Helper()
		cpu.t.Fatal("unicorn: ", C.GoString(C.uc_strerror(err)))
	}
}

// Reset puts the registers as they were at first.
func (cpu *CPU) Reset() { cpu.check(C.uc_context_restore(cpu.uc, cpu.reset)) }

// Map adds memory, in multiples of 4 KiB.
func (cpu *CPU) Map(address, size uint32) {
	cpu.check(C.uc_mem_map(cpu.uc, C.uint64_t(address), C.size_t(size), C.UC_PROT_ALL))
}

// Protect keeps instructions from writing some memory.
func (cpu *CPU) Protect(address, size uint32) {
	cpu.check(C.uc_mem_protect(cpu.uc, C.uint64_t(address), C.size_t(size), C.UC_PROT_READ|C.UC_PROT_EXEC))
}

// Write changes data.
func (cpu *CPU) Write(address uint32, bytes []byte) {
	cpu.check(C.uc_mem_write(cpu.uc, C.uint64_t(address), unsafe.Pointer(&bytes[0]), C.size_t(len(bytes))))
}

// Patch changes code.
func (cpu *CPU) Patch(address uint32, bytes []byte) {
	cpu.Write(address, bytes)
	cpu.check(C.forget_code(cpu.uc, C.uint64_t(address), C.uint64_t(address)+C.uint64_t(len(bytes))))
}

// Read returns memory.
func (cpu *CPU) Read(address, size uint32) []byte {
	bytes := make([]byte, size)
	cpu.check(C.uc_mem_read(cpu.uc, C.uint64_t(address), unsafe.Pointer(&bytes[0]), C.size_t(size)))
	return bytes
}

// Set changes a register.
func (cpu *CPU) Set(r Register, value uint32) {
	cpu.check(C.uc_reg_write(cpu.uc, C.int(r), unsafe.Pointer(&value)))
}

// Get returns a register.
func (cpu *CPU) Get(r Register) (value uint32) {
	cpu.check(C.uc_reg_read(cpu.uc, C.int(r), unsafe.Pointer(&value)))
	return value
}

// Stop is why a run ended.
type Stop uint8

// The reasons.
const (
	Tired     Stop = iota // it ran for as many instructions as it was given
	Undefined             // at a udf, or another instruction that it cannot run
	Lost                  // it jumped to where there is no memory
	Fault
)

// Run starts at an address, and returns the one at which it stopped.
func (cpu *CPU) Run(start uint32, instructions int) (uint32, Stop) {
	stop := Fault
	switch C.uc_emu_start(cpu.uc, C.uint64_t(start|1), 0, 0, C.size_t(instructions)) {
	case C.UC_ERR_OK:
		stop = Tired
	case C.UC_ERR_INSN_INVALID:
		stop = Undefined
	case C.UC_ERR_FETCH_UNMAPPED:
		stop = Lost
	}
	return cpu.Get(Core(15)), stop
}
