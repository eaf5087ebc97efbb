//! Output goes nowhere, and the processor has only the features that the code was compiled for.

use std::ffi::{c_char, CStr};
use std::fmt::Arguments;

extern "C" {
    fn __cupel_exit(orderly: bool) -> !;
    #[link_name = "cupel original getenv"]
    fn original_getenv(name: *const c_char) -> *const c_char;
    #[link_name = "cupel original write"]
    fn original_write(descriptor: i32, bytes: *const u8, length: usize) -> isize;
}

#[export_name = "cupel replaces std::io::stdio::_print"]
fn print(_: Arguments<'_>) {}

#[export_name = "cupel replaces std::io::stdio::_eprint"]
fn print_error(_: Arguments<'_>) {}

#[export_name = "cupel replaces write"]
unsafe extern "C" fn write_bytes(descriptor: i32, bytes: *const u8, length: usize) -> isize {
    match descriptor {
        1 | 2 => length as isize,
        _ => original_write(descriptor, bytes, length),
    }
}

/// The standard library's own settings, such as `RUST_BACKTRACE`, are not set.
#[export_name = "cupel replaces getenv"]
unsafe extern "C" fn variable(name: *const c_char) -> *const c_char {
    if CStr::from_ptr(name).to_bytes().starts_with(b"RUST_") {
        return std::ptr::null();
    }
    original_getenv(name)
}

/// A test that exits with another status fails under `cargo test` too.
#[export_name = "cupel replaces std::process::exit"]
unsafe fn exit(status: i32) -> ! {
    if status != 0 {
        cupel::engine::fail(c"abort", &|f| write!(f, "the process exits with status {status}"));
    }
    __cupel_exit(false)
}

/// Would ask the system to call back when the thread ends.
#[export_name = "cupel replaces std::sys::thread_local::guard::key::enable"]
fn enable_thread_guard() {}

#[export_name = "cupel replaces std_detect::detect::cache::detect_and_initialize"]
fn detect_features() -> u128 {
    0
}
