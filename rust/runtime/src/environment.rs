//! Output goes nowhere, and the processor has only the features that the code was compiled for.

use std::fmt::Arguments;

#[export_name = "cupel replaces std::io::stdio::_print"]
fn print(_: Arguments<'_>) {}

#[export_name = "cupel replaces std::io::stdio::_eprint"]
fn print_error(_: Arguments<'_>) {}

#[export_name = "cupel replaces std_detect::detect::cache::detect_and_initialize"]
fn detect_features() -> u128 {
    0
}

#[cfg(target_arch = "x86_64")]
#[export_name = "cupel replaces core::core_arch::x86::cpuid::__cpuid_count"]
fn cpuid(_leaf: u32, _subleaf: u32) -> core::arch::x86_64::CpuidResult {
    core::arch::x86_64::CpuidResult { eax: 0, ebx: 0, ecx: 0, edx: 0 }
}
