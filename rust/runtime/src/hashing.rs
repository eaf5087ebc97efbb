//! The hash of a `RandomState` is an arbitrary function of its keys and the bytes written.
//!
//! The standard library's SipHash still buffers the bytes, and only its rounds are replaced. They
//! know a random state by a mark in the one word that no message reaches, so a `DefaultHasher` with
//! fixed keys gives its real values.

use std::ffi::c_char;

extern "C" {
    fn __cupel_number(a: u64, b: u64, c: u64) -> u64;
    fn __cupel_uninterpreted(name: *const c_char, argument: u64) -> u64;
}

extern "Rust" {
    #[link_name = "cupel original <core::hash::sip::Sip13Rounds as core::hash::sip::Sip>::c_rounds"]
    fn original_compress(state: &mut State);
    #[link_name = "cupel original <core::hash::sip::Sip13Rounds as core::hash::sip::Sip>::d_rounds"]
    fn original_finish(state: &mut State);
}

#[repr(C)]
struct State {
    v0: u64,
    v2: u64,
    v1: u64,
    v3: u64,
}

const KEY: u64 = u64::from_be_bytes(*b"anything");
const MARK: u64 = KEY ^ u64::from_be_bytes(*b"dorandom");

#[export_name = "cupel replaces std::sys::random::linux::hashmap_random_keys"]
fn keys() -> (u64, u64) {
    (0, KEY)
}

#[export_name = "cupel replaces std::sys::random::hashmap_random_keys"]
fn keys_elsewhere() -> (u64, u64) {
    keys()
}

/// Leaves a number that stands for all that was written, above the byte that finishing flips.
#[export_name = "cupel replaces <core::hash::sip::Sip13Rounds as core::hash::sip::Sip>::c_rounds"]
unsafe fn compress(state: &mut State) {
    if state.v1 != MARK {
        return original_compress(state);
    }
    *state = State { v0: 0, v2: __cupel_number(state.v0, state.v2, state.v3) << 8, v1: MARK, v3: 0 };
}

/// The hash is the exclusive or of the four words.
#[export_name = "cupel replaces <core::hash::sip::Sip13Rounds as core::hash::sip::Sip>::d_rounds"]
unsafe fn finish(state: &mut State) {
    if state.v1 != MARK {
        return original_finish(state);
    }
    *state = State { v0: __cupel_uninterpreted(c"RandomState".as_ptr(), state.v2 >> 8), v2: 0, v1: 0, v3: 0 };
}
