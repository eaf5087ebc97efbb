//! Symbolic values that have names.

use alloc::boxed::Box;
use cupel::show::{self, Error, Formatter, Result, With};

pub use cupel_macros::CrucibleSymbolic as Symbolic;

pub trait Symbolic: Sized {
    /// Returns a value that stands for every value of the type, and has `name` in a counterexample.
    fn symbolic(name: &str) -> Self;

    /// Returns a value that stands for every value that `accept` accepts.
    fn symbolic_where<F: FnOnce(&Self) -> bool>(name: &str, accept: F) -> Self {
        let value = Self::symbolic(name);
        cupel::assume(accept(&value));
        value
    }

    #[doc(hidden)]
    fn __show(&self, _: &mut Formatter<'_>) -> Result {
        Err(Error)
    }
}

macro_rules! named {
    ($value:expr, $name:ident) => {
        show::input($name, || $value, <Self as Symbolic>::__show)
    };
}

macro_rules! scalars {
    ($($type:ty),*) => {$(
        impl Symbolic for $type {
            fn symbolic(name: &str) -> Self {
                named!(cupel::Symbolic::any(), name)
            }

            fn __show(&self, f: &mut Formatter<'_>) -> Result {
                cupel::Symbolic::__show(self, f)
            }
        }
    )*};
}

scalars!((), bool, char, f32, f64, u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

cupel::__composites!(Symbolic, symbolic(name: &str)(name), Box, named);

impl<T: Symbolic, const N: usize> Symbolic for [T; N] {
    fn symbolic(name: &str) -> Self {
        named!(core::array::from_fn(|_| T::symbolic(name)), name)
    }

    fn __show(&self, f: &mut Formatter<'_>) -> Result {
        show::list(self, T::__show, f)
    }
}

/// Returns a prefix of any length.
pub fn prefix<T>(items: &[T]) -> &[T] {
    &items[..usize::symbolic_where("prefix length", |&length| length <= items.len())]
}
