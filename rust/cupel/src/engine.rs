//! The functions that Cupel's engine implements, behind safe signatures.

use core::ffi::{c_char, CStr};
use core::fmt::{self, Write};

/// Words that are put together only when a counterexample is replayed.
pub type Description<'a> = &'a dyn Fn(&mut fmt::Formatter<'_>) -> fmt::Result;
type Speaker = extern "C-unwind" fn(&Description<'_>);

// The engine passes these on without looking inside them.
#[allow(improper_ctypes)]
extern "C" {
    pub fn __cupel_any_bool() -> bool;
    pub fn __cupel_any_u8() -> u8;
    pub fn __cupel_any_u16() -> u16;
    pub fn __cupel_any_u32() -> u32;
    pub fn __cupel_any_u64() -> u64;
    pub fn __cupel_any_u128() -> u128;
    pub fn __cupel_any_usize() -> usize;
    pub fn __cupel_havoc(bytes: *mut u8, size: usize, name: *const c_char);
    fn __cupel_override(outer: *const (), depth: usize, replacement: *const ());
    pub fn __cupel_wide(
        operator: u32,
        out: *mut u8,
        out_size: usize,
        a: *const u8,
        a_size: usize,
        b: *const u8,
        b_size: usize,
    );
    pub fn __cupel_input_count() -> usize;
    fn __cupel_assume(condition: bool);
    fn __cupel_cover_text(condition: bool, label: *const u8, length: usize);
    fn __cupel_say(text: *const u8, length: usize);
    fn __cupel_fail_saying(kind: *const c_char, speaker: Speaker, what: &Description<'_>) -> !;
    fn __cupel_describe_input(first: usize, name: *const u8, length: usize, speaker: Speaker, what: &Description<'_>);
    fn __cupel_describe_result(speaker: Speaker, what: &Description<'_>);
}

struct Report;

impl Write for Report {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        unsafe { __cupel_say(text.as_ptr(), text.len()) };
        Ok(())
    }
}

struct Spoken<'a>(Description<'a>);

impl fmt::Display for Spoken<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0(f)
    }
}

/// Not returning tells the engine that there is no description.
extern "C-unwind" fn speak(what: &Description<'_>) {
    assume(write!(Report, "{}", Spoken(*what)).is_ok());
}

pub fn assume(condition: bool) {
    unsafe { __cupel_assume(condition) }
}

pub fn cover(condition: bool, label: &str) {
    unsafe { __cupel_cover_text(condition, label.as_ptr(), label.len()) }
}

/// Replaces the function that is reached from `outer` by following the first call `depth` times.
#[allow(clippy::not_unsafe_ptr_arg_deref)] // the engine checks that both are functions
pub fn redirect(outer: *const (), depth: usize, replacement: *const ()) {
    unsafe { __cupel_override(outer, depth, replacement) }
}

/// A fault, of a kind that `--no-check` can name.
#[cold]
pub fn fail(kind: &CStr, message: Description<'_>) -> ! {
    unsafe { __cupel_fail_saying(kind.as_ptr(), speak, &message) }
}

/// Reports the inputs that were made after the first `count` as one value.
pub fn describe_input(count: usize, name: &str, value: Description<'_>) {
    unsafe { __cupel_describe_input(count, name.as_ptr(), name.len(), speak, &value) }
}

pub fn describe_result(value: Description<'_>) {
    unsafe { __cupel_describe_result(speak, &value) }
}
