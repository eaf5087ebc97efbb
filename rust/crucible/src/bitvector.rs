//! Wide integers whose arithmetic wraps.

use core::{fmt, ops};
use cupel::Uint;

#[derive(Clone, Copy, PartialEq, Eq, Ord)]
#[allow(clippy::derive_ord_xor_partial_ord)] // both are those of Uint
pub struct Bv<const WORDS: usize>(Uint<WORDS>);

pub type Bv128 = Bv<2>;
pub type Bv256 = Bv<4>;
pub type Bv512 = Bv<8>;

macro_rules! overflowing {
    ($($method:ident)*) => {$(
        pub fn $method(self, other: Self) -> (Self, bool) {
            let (result, overflows) = self.0.$method(other.0);
            (Self(result), overflows)
        }
    )*};
}

impl<const WORDS: usize> Bv<WORDS> {
    pub const ZERO: Self = Self(Uint::ZERO);
    pub const ONE: Self = Self(Uint::ONE);
    pub const MAX: Self = Self(Uint::MAX);

    overflowing!(overflowing_add overflowing_sub overflowing_mul);

    pub fn leading_zeros(self) -> u32 {
        self.0.leading_zeros()
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign:ident $assigning:ident, |$a:ident, $b:ident: $other:ty| $result:expr;)*) => {$(
        impl<const WORDS: usize> ops::$trait<$other> for Bv<WORDS> {
            type Output = Self;

            fn $method(self, $b: $other) -> Self {
                let $a = self.0;
                Self($result)
            }
        }

        impl<const WORDS: usize> ops::$assign<$other> for Bv<WORDS> {
            fn $assigning(&mut self, other: $other) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign, |a, b: Self| a.wrapping_add(b.0);
    Sub sub, SubAssign sub_assign, |a, b: Self| a.wrapping_sub(b.0);
    Mul mul, MulAssign mul_assign, |a, b: Self| a.wrapping_mul(b.0);
    Div div, DivAssign div_assign, |a, b: Self| a / b.0;
    Rem rem, RemAssign rem_assign, |a, b: Self| a % b.0;
    BitAnd bitand, BitAndAssign bitand_assign, |a, b: Self| a & b.0;
    BitOr bitor, BitOrAssign bitor_assign, |a, b: Self| a | b.0;
    BitXor bitxor, BitXorAssign bitxor_assign, |a, b: Self| a ^ b.0;
    Shl shl, ShlAssign shl_assign, |a, b: usize| a.unbounded_shl(b);
    Shr shr, ShrAssign shr_assign, |a, b: usize| a.unbounded_shr(b);
}

impl<const WORDS: usize> ops::Not for Bv<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<const WORDS: usize> ops::Neg for Bv<WORDS> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

macro_rules! comparisons {
    ($($method:ident)*) => {$(
        fn $method(&self, other: &Self) -> bool {
            self.0.$method(&other.0)
        }
    )*};
}

impl<const WORDS: usize> PartialOrd for Bv<WORDS> {
    fn partial_cmp(&self, other: &Self) -> Option<core::cmp::Ordering> {
        Some(self.cmp(other))
    }

    comparisons!(lt le gt ge);
}

/// Conversions extend the sign of a signed integer, and keep the low bits of a bit-vector.
macro_rules! conversions {
    ($($type:ty),*) => {$(
        impl<const WORDS: usize> From<$type> for Bv<WORDS> {
            fn from(value: $type) -> Self {
                let bits = Self(Uint::from(value as u128));
                if <$type>::MIN == 0 || value as i128 >= 0 {
                    bits
                } else {
                    bits | Self::MAX << 128
                }
            }
        }

        impl<const WORDS: usize> From<Bv<WORDS>> for $type {
            fn from(value: Bv<WORDS>) -> Self {
                value.0.low_u128() as Self
            }
        }
    )*};
}

conversions!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);

macro_rules! resizes {
    ($($from:ty => $($to:ty),*;)*) => {$($(
        impl From<$from> for $to {
            fn from(value: $from) -> Self {
                Self(value.0.resize())
            }
        }
    )*)*};
}

resizes! {
    Bv128 => Bv256, Bv512;
    Bv256 => Bv128, Bv512;
    Bv512 => Bv128, Bv256;
}

impl<const WORDS: usize> fmt::Debug for Bv<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl<const WORDS: usize> crate::Symbolic for Bv<WORDS> {
    fn symbolic(name: &str) -> Self {
        cupel::show::input(name, || Self(cupel::Symbolic::any()), fmt::Debug::fmt)
    }

    fn __show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
