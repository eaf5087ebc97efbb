//! Kani's interface, over the `cupel` crate, so that existing harnesses run unchanged.

#![no_std]

extern crate alloc;

pub use cupel::{any, any_where, assume, block_on, cover, Symbolic as Arbitrary};
pub use cupel_macros::{kani_ensures as ensures, kani_modifies as modifies, kani_requires as requires};
pub use cupel_macros::{kani_stub as stub, proof, should_panic, unneeded as solver, unneeded as unwind};
pub use cupel_macros::{proof_for_contract, recursion, stub_verified};

use alloc::{string::String, vec::Vec};

/// Panics with `message` unless `condition` holds.
pub fn assert(condition: bool, message: &'static str) {
    assert!(condition, "{message}");
}

/// `implies!(a => b)` is `!a || b`.
#[macro_export]
macro_rules! implies {
    ($premise:expr => $conclusion:expr) => {
        !($premise) || ($conclusion)
    };
}

/// A collection that has a symbolic value once its size is bounded.
pub trait BoundedArbitrary {
    fn bounded_any<const N: usize>() -> Self;
}

impl<T: Arbitrary> BoundedArbitrary for Vec<T> {
    fn bounded_any<const N: usize>() -> Self {
        cupel::any_vec(N)
    }
}

impl BoundedArbitrary for String {
    fn bounded_any<const N: usize>() -> Self {
        cupel::any_string(N)
    }
}

pub fn bounded_any<T: BoundedArbitrary, const N: usize>() -> T {
    T::bounded_any::<N>()
}

pub mod vec {
    use crate::{Arbitrary, Vec};

    /// Returns a vector of at most `N` items.
    pub fn any_vec<T: Arbitrary, const N: usize>() -> Vec<T> {
        cupel::any_vec(N)
    }

    /// Returns a vector of `N` items.
    pub fn exact_vec<T: Arbitrary, const N: usize>() -> Vec<T> {
        crate::any::<[T; N]>().into()
    }
}

pub mod slice {
    use core::ops::Range;

    fn any_range(length: usize) -> Range<usize> {
        crate::any_where(|range: &Range<usize>| (range.start <= range.end) & (range.end <= length))
    }

    /// Returns any run of an array's items.
    pub fn any_slice_of_array<T, const N: usize>(array: &[T; N]) -> &[T] {
        &array[any_range(N)]
    }

    /// Returns any run of an array's items.
    pub fn any_slice_of_array_mut<T, const N: usize>(array: &mut [T; N]) -> &mut [T] {
        &mut array[any_range(N)]
    }
}

pub mod futures {
    pub use cupel::block_on;
}
