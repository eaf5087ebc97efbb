//! The public interface of crux-mir's `crucible` crate, over the `cupel` crate, so that existing
//! tests run unchanged.

#![no_std]

extern crate alloc;

pub mod bitvector;
pub mod sym_bytes;
pub mod symbolic;

pub use cupel::stub as override_;
pub use cupel_macros::crux_test;
pub use symbolic::Symbolic;

#[doc(hidden)]
pub use {core::assert as __assert, cupel::assume as __assume, cupel::reject as __reject};

#[macro_export]
macro_rules! crucible_assert {
    ($($arguments:tt)+) => {
        $crate::__assert!($($arguments)+)
    };
}

#[macro_export]
macro_rules! crucible_assume {
    ($condition:expr $(,)?) => {
        $crate::__assume($condition)
    };
}

#[macro_export]
macro_rules! crucible_assert_unreachable {
    () => {
        unreachable!()
    };
}

#[macro_export]
macro_rules! crucible_assume_unreachable {
    () => {
        $crate::__reject()
    };
}

/// Returns its argument. crux-mir goes on with one of its values, and Cupel with all of them, which
/// proves more. A message or a result is printed with concrete values either way.
pub fn concretize<T>(value: T) -> T {
    value
}

/// Prints nothing, as `print!` does under Cupel.
pub fn print_str(_text: &str) {}

/// Prints nothing.
pub fn dump_what4<T>(_label: &str, _value: T) {}

/// Prints nothing.
pub fn dump_rv<T>(_label: &str, _value: T) {}

macro_rules! constructors {
    ($($function:ident $type:ty),*) => {$(
        pub fn $function(name: &str) -> $type {
            Symbolic::symbolic(name)
        }
    )*};
}

constructors!(crucible_u8 u8, crucible_u16 u16, crucible_u32 u32, crucible_u64 u64);
constructors!(crucible_i8 i8, crucible_i16 i16, crucible_i32 i32, crucible_i64 i64);

pub mod coroutine {
    pub use cupel::block_on as trivial_block_on;
}
