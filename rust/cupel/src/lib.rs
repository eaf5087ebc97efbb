//! Symbolic tests, for `cargo cupel`.
//!
//! ```ignore
//! #[cupel::test]
//! fn average_is_between(a: u32, b: u32) {
//!     cupel::assume(a <= b);
//!     assert!((a..=b).contains(&average(a, b)));
//! }
//! ```
//!
//! The crate is a thin layer over functions that Cupel's engine gives a meaning, so it works only
//! under Cupel. It does not link `std`, which a `no_std` crate's own panic handler would clash with.

#![no_std]

extern crate alloc;
extern crate self as cupel;

mod bounded;
mod replace;
mod symbolic;
mod wide;

#[doc(hidden)]
pub mod contract;
#[doc(hidden)]
pub mod engine;
#[doc(hidden)]
pub mod harness;
#[doc(hidden)]
pub mod show;

pub use bounded::{any_string, any_vec, is_utf8, BoundedString, BoundedVec};
pub use cupel_macros::{ensures, modifies, proof_for_contract, requires, stub, stub_verified, test, Symbolic};
pub use replace::{stub, Replaceable};
pub use symbolic::Symbolic;
pub use wide::{Uint, U1024, U256, U512};

use core::future::Future;
use core::task::{Context, Poll, Waker};

/// Returns a value that stands for every value of its type.
pub fn any<T: Symbolic>() -> T {
    show::input("", T::any, T::__show)
}

/// Returns a value that stands for every value that `accept` accepts.
pub fn any_where<T: Symbolic, F: FnOnce(&T) -> bool>(accept: F) -> T {
    let value = any();
    assume(accept(&value));
    value
}

/// Leaves out the executions in which `condition` is false.
pub fn assume(condition: bool) {
    engine::assume(condition);
}

/// Leaves out the executions that get here.
pub fn reject() -> ! {
    loop {
        assume(false);
    }
}

/// Reports whether any execution gets here with `condition` true.
pub fn cover(condition: bool, label: &'static str) {
    engine::cover(condition, label);
}

/// Reports whether any execution gets here, with the condition true if one is given.
#[macro_export]
macro_rules! cover {
    () => {
        $crate::cover(true, "this line")
    };
    ($condition:expr $(,)?) => {
        $crate::cover($condition, stringify!($condition))
    };
    ($condition:expr, $label:expr $(,)?) => {
        $crate::cover($condition, $label)
    };
}

/// Verifies the test for one order of each `HashMap` and `HashSet`, and not for all. It must come
/// before any table is filled.
pub fn fix_hash_order() {
    extern "Rust" {
        fn __cupel_rust_fix_order();
    }
    unsafe { __cupel_rust_fix_order() }
}

/// Polls a future until it is ready.
pub fn block_on<T>(future: impl Future<Output = T>) -> T {
    let mut future = core::pin::pin!(future);
    loop {
        if let Poll::Ready(value) = future.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return value;
        }
    }
}
