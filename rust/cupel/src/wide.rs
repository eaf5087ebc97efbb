//! Unsigned integers wider than `u128`. The engine takes each as one value, so a specification can
//! use `*` and `%` without a loop over limbs.

use crate::{engine, Symbolic};
use core::cmp::Ordering;
use core::fmt;
use core::mem::MaybeUninit;
use core::ops;

/// An unsigned integer of `64 * WORDS` bits. Like the built-in ones, it panics on overflow.
#[derive(Clone, Copy, Eq)]
#[repr(transparent)]
pub struct Uint<const WORDS: usize>([u64; WORDS]);

pub type U256 = Uint<4>;
pub type U512 = Uint<8>;
pub type U1024 = Uint<16>;

/// In the engine's order.
#[derive(Clone, Copy)]
enum Operator {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    And,
    Or,
    Xor,
    Shl,
    Shr,
    Eq,
    Less,
    MulOverflows,
    LeadingZeros,
    CountOnes,
}

/// Each type is an unsigned integer. The operation has the width of `A`.
fn apply<Out, A, B>(operator: Operator, a: A, b: B) -> Out {
    let mut out = MaybeUninit::<Out>::uninit();
    let (to, a, b) = ((&raw mut out).cast(), (&raw const a).cast(), (&raw const b).cast());
    unsafe {
        engine::__cupel_wide(operator as u32, to, size_of::<Out>(), a, size_of::<A>(), b, size_of::<B>());
        out.assume_init()
    }
}

fn resize<Out, A>(a: A) -> Out {
    apply(Operator::Or, a, 0u8)
}

impl<const WORDS: usize> Uint<WORDS> {
    pub const BITS: u32 = 64 * WORDS as u32;
    pub const ZERO: Self = Self([0; WORDS]);
    pub const MAX: Self = Self([u64::MAX; WORDS]);
    pub const ONE: Self = {
        let mut words = [0; WORDS];
        words[if cfg!(target_endian = "little") { 0 } else { WORDS - 1 }] = 1;
        Self(words)
    };

    /// Returns the sum of `limbs[i] << (bits * i)`.
    pub fn from_limbs<T: Copy + Into<Self>>(limbs: &[T], bits: usize) -> Self {
        limbs.iter().enumerate().fold(Self::ZERO, |sum, (i, &limb)| sum + (limb.into() << (bits * i)))
    }

    /// Extends with zeros, or keeps the low bits.
    pub fn resize<const TO: usize>(self) -> Uint<TO> {
        resize(self)
    }

    pub fn low_u64(self) -> u64 {
        resize(self)
    }

    pub fn low_u128(self) -> u128 {
        resize(self)
    }

    pub fn leading_zeros(self) -> u32 {
        apply(Operator::LeadingZeros, self, 0u8)
    }

    pub fn count_ones(self) -> u32 {
        apply(Operator::CountOnes, self, 0u8)
    }

    pub fn wrapping_add(self, other: Self) -> Self {
        apply(Operator::Add, self, other)
    }

    pub fn wrapping_sub(self, other: Self) -> Self {
        apply(Operator::Sub, self, other)
    }

    pub fn wrapping_mul(self, other: Self) -> Self {
        apply(Operator::Mul, self, other)
    }

    pub fn overflowing_add(self, other: Self) -> (Self, bool) {
        let sum = self.wrapping_add(other);
        (sum, sum < self)
    }

    pub fn overflowing_sub(self, other: Self) -> (Self, bool) {
        (self.wrapping_sub(other), self < other)
    }

    pub fn overflowing_mul(self, other: Self) -> (Self, bool) {
        (self.wrapping_mul(other), apply(Operator::MulOverflows, self, other))
    }

    /// Gives zero for a shift by the width or more.
    pub fn unbounded_shl(self, bits: usize) -> Self {
        apply(Operator::Shl, self, bits)
    }

    /// Gives zero for a shift by the width or more.
    pub fn unbounded_shr(self, bits: usize) -> Self {
        apply(Operator::Shr, self, bits)
    }
}

macro_rules! operators {
    ($($trait:ident $method:ident, $assign:ident $assigning:ident, |$a:ident, $b:ident: $other:ty| $outcome:expr, $fault:literal;)*) => {$(
        impl<const WORDS: usize> ops::$trait<$other> for Uint<WORDS> {
            type Output = Self;

            fn $method(self, $b: $other) -> Self {
                let $a = self;
                let (result, faulty): (Self, bool) = $outcome;
                assert!(!faulty, concat!("attempt to ", $fault));
                result
            }
        }

        impl<const WORDS: usize> ops::$assign<$other> for Uint<WORDS> {
            fn $assigning(&mut self, other: $other) {
                *self = ops::$trait::$method(*self, other);
            }
        }
    )*};
}

operators! {
    Add add, AddAssign add_assign, |a, b: Self| a.overflowing_add(b), "add with overflow";
    Sub sub, SubAssign sub_assign, |a, b: Self| a.overflowing_sub(b), "subtract with overflow";
    Mul mul, MulAssign mul_assign, |a, b: Self| a.overflowing_mul(b), "multiply with overflow";
    Div div, DivAssign div_assign, |a, b: Self| (apply(Operator::Div, a, b), b == Self::ZERO), "divide by zero";
    Rem rem, RemAssign rem_assign, |a, b: Self| (apply(Operator::Rem, a, b), b == Self::ZERO), "divide by zero";
    BitAnd bitand, BitAndAssign bitand_assign, |a, b: Self| (apply(Operator::And, a, b), false), "";
    BitOr bitor, BitOrAssign bitor_assign, |a, b: Self| (apply(Operator::Or, a, b), false), "";
    BitXor bitxor, BitXorAssign bitxor_assign, |a, b: Self| (apply(Operator::Xor, a, b), false), "";
    Shl shl, ShlAssign shl_assign, |a, b: usize| (a.unbounded_shl(b), b >= 64 * WORDS), "shift left with overflow";
    Shr shr, ShrAssign shr_assign, |a, b: usize| (a.unbounded_shr(b), b >= 64 * WORDS), "shift right with overflow";
}

impl<const WORDS: usize> ops::Not for Uint<WORDS> {
    type Output = Self;

    fn not(self) -> Self {
        self ^ Self::MAX
    }
}

impl<const WORDS: usize> PartialEq for Uint<WORDS> {
    fn eq(&self, other: &Self) -> bool {
        apply(Operator::Eq, *self, *other)
    }
}

/// The operators are spelled out, as going through `Ordering` would give the solver more to do.
impl<const WORDS: usize> PartialOrd for Uint<WORDS> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }

    fn lt(&self, other: &Self) -> bool {
        apply(Operator::Less, *self, *other)
    }

    fn gt(&self, other: &Self) -> bool {
        other.lt(self)
    }

    fn le(&self, other: &Self) -> bool {
        !other.lt(self)
    }

    fn ge(&self, other: &Self) -> bool {
        !self.lt(other)
    }
}

impl<const WORDS: usize> Ord for Uint<WORDS> {
    fn cmp(&self, other: &Self) -> Ordering {
        (self > other).cmp(&(self < other))
    }
}

macro_rules! from_unsigned {
    ($($type:ty),*) => {$(
        impl<const WORDS: usize> From<$type> for Uint<WORDS> {
            fn from(value: $type) -> Self {
                const { assert!(size_of::<$type>() <= 8 * WORDS) };
                resize(value)
            }
        }
    )*};
}

from_unsigned!(bool, u8, u16, u32, u64, u128, usize);

impl<const WORDS: usize> fmt::Debug for Uint<WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = (0..WORDS).rev().map(|i| (*self >> (64 * i)).low_u64()).skip_while(|&word| word == 0);
        write!(f, "{:#x}", words.next().unwrap_or(0))?;
        words.try_for_each(|word| write!(f, "{word:016x}"))
    }
}

impl<const WORDS: usize> Symbolic for Uint<WORDS> {
    fn any() -> Self {
        Self(Symbolic::any())
    }

    fn __show(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}
