//! What the engine and the runtime give a test, for a native build that replays a counterexample.
//! Each arbitrary choice is the next of those that were recorded.

#![allow(clippy::missing_safety_doc)]

mod wide;

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void, CStr};
use std::io::Write;
use std::panic::{catch_unwind, AssertUnwindSafe};

/// One recorded choice.
pub enum Choice {
    Bits(u128),
    Bytes(&'static [u8]),
}

thread_local! {
    static CHOICES: Cell<&'static [Choice]> = const { Cell::new(&[]) };
    static SAID: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Runs a test with the given choices.
pub fn replay(choices: &'static [Choice], test: fn()) {
    CHOICES.set(choices);
    test()
}

/// The engine's functions cannot unwind, so this ends the process. It writes past the harness's capture.
fn stop(status: i32, why: &str) -> ! {
    let _ = writeln!(std::io::stderr(), "replay: {why}");
    std::process::exit(status)
}

fn next() -> &'static Choice {
    let Some((choice, rest)) = CHOICES.get().split_first() else {
        stop(0, "the test has used every recorded input, and has not failed")
    };
    CHOICES.set(rest);
    choice
}

fn stale() -> ! {
    stop(3, "the test no longer asks for the inputs that were recorded")
}

fn bits() -> u128 {
    let Choice::Bits(bits) = next() else { stale() };
    *bits
}

macro_rules! integers {
    ($($name:ident: $type:ty,)*) => {$(
        #[no_mangle]
        #[allow(improper_ctypes_definitions)]
        extern "C" fn $name() -> $type {
            bits().try_into().unwrap_or_else(|_| stale())
        }
    )*};
}

integers! {
    __cupel_any_u8: u8,
    __cupel_any_u16: u16,
    __cupel_any_u32: u32,
    __cupel_any_u64: u64,
    __cupel_any_u128: u128,
    __cupel_any_usize: usize,
}

#[no_mangle]
extern "C" fn __cupel_any_bool() -> bool {
    bits() != 0
}

#[no_mangle]
unsafe extern "C" fn __cupel_havoc(to: *mut u8, size: usize, _name: *const c_char) {
    match next() {
        Choice::Bytes(bytes) if bytes.len() == size => to.copy_from(bytes.as_ptr(), size),
        _ => stale(),
    }
}

#[no_mangle]
extern "C" fn __cupel_assume(condition: bool) {
    if !condition {
        stop(0, "an assumption now excludes these inputs")
    }
}

#[no_mangle]
unsafe extern "C" fn __cupel_say(text: *const u8, length: usize) {
    SAID.with_borrow_mut(|said| said.extend(std::slice::from_raw_parts(text, length)));
}

#[no_mangle]
unsafe extern "C" fn __cupel_fail_saying(
    kind: *const c_char,
    speaker: extern "C-unwind" fn(*const c_void),
    what: *const c_void,
) -> ! {
    speaker(what);
    stop(101, &format!("{} [{}]", String::from_utf8_lossy(&SAID.take()), CStr::from_ptr(kind).to_string_lossy()))
}

#[no_mangle]
extern "C" fn __cupel_override(_: *const (), _: usize, _: *const ()) {
    stop(3, "a native build cannot replace a function with a stub")
}

#[no_mangle]
fn __cupel_rust_panics(expected: &str, run: &mut dyn FnMut()) -> bool {
    let Err(payload) = catch_unwind(AssertUnwindSafe(run)) else { return false };
    let message = payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str));
    assert!(message.unwrap_or_default().contains(expected), "the panic's message does not contain {expected:?}");
    true
}

#[no_mangle]
extern "C" fn __cupel_input_count() -> usize {
    0
}

// These serve only the search or the report.
#[no_mangle]
extern "C" fn __cupel_cover_text(_: bool, _: *const u8, _: usize) {}
#[no_mangle]
extern "C" fn __cupel_describe_input(_: usize, _: *const u8, _: usize, _: *const (), _: *const ()) {}
#[no_mangle]
extern "C" fn __cupel_describe_result(_: *const (), _: *const ()) {}
#[no_mangle]
extern "C" fn __cupel_snapshot() -> usize {
    0
}
#[no_mangle]
extern "C" fn __cupel_changed_only(_: usize, _: *const (), _: usize) {}
#[no_mangle]
extern "C" fn __cupel_unmodelled(_: *const c_char) -> ! {
    unreachable!("no counterexample passes through what is not modelled")
}
#[no_mangle]
fn __cupel_rust_end_thread() {}
#[no_mangle]
fn __cupel_rust_fix_order() {}
