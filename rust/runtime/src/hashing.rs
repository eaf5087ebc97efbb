//! The hash of a `RandomState` is an arbitrary function of its keys and the bytes written.
//!
//! The standard library's SipHash still buffers the bytes, and only its rounds are replaced. They
//! know a random state by a mark in the one word that no message reaches, so a `DefaultHasher` with
//! fixed keys gives its real values.
//!
//! A standard table uses a hash in two ways. The top seven bits only spare it comparing keys, so
//! they are made to differ between keys. The rest choose a bucket. They are arbitrary only if the
//! test could tell, as the cost grows with the factorial of the table's size.

use std::ffi::c_char;

extern "C" {
    fn __cupel_number(a: u64, b: u64, c: u64) -> u64;
    fn __cupel_uninterpreted(name: *const c_char, argument: u64) -> u64;
    fn __cupel_keeps_paths_apart() -> bool;
    fn __cupel_is_within(part_of_name: *const c_char) -> bool;
}

extern "Rust" {
    fn __cupel_rust_any_order() -> bool;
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

const TAG: u32 = 57;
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
    let (number, arbitrary) = (state.v2 >> 8, |number| __cupel_uninterpreted(c"RandomState".as_ptr(), number));
    // The second spelling is that of a trait's method in the legacy mangling.
    let hash = if !__cupel_is_within(c"3std11collections4hash".as_ptr())
        && !__cupel_is_within(c"std..collections..hash..".as_ptr())
    {
        arbitrary(number)
    } else if !__cupel_rust_any_order() || ORDER_IS_FIXED {
        by_cases(number) << TAG
    } else {
        let number = by_cases(number);
        let bucket = arbitrary(number) % (1 << TAG);
        // The smallest table uses only two bits.
        __cupel_synchronised(&raw const LAST_CASE);
        LAST_CASE = by_cases(bucket & 3);
        number << TAG | bucket & !3 | LAST_CASE
    };
    *state = State { v0: hash, v2: 0, v1: 0, v3: 0 };
}

/// Returns a small value by a different path for each case, if the engine will then keep it concrete.
unsafe fn by_cases(value: u64) -> u64 {
    if !__cupel_keeps_paths_apart() {
        return value;
    }
    let mut case = 0;
    while case < value {
        case += 1;
    }
    case
}

extern "C" {
    fn __cupel_synchronised(block: *const u64);
}

/// The engine keeps apart the paths that have different constants in memory.
static mut LAST_CASE: u64 = 0;

static mut ORDER_IS_FIXED: bool = false;

#[no_mangle]
unsafe fn __cupel_rust_fix_order() {
    ORDER_IS_FIXED = true;
}
