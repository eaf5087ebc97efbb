//! Vectors and strings of symbolic length.

use crate::show::{self, Formatter, Result};
use crate::{assume, Symbolic};
use alloc::{string::String, vec::Vec};
use core::fmt::Debug;
use core::ops::{Deref, DerefMut};

/// Has no spare capacity, so that an access past the end is out of bounds.
fn vec<T: Symbolic>(longest: usize) -> Vec<T> {
    let length = usize::any();
    assume(length <= longest);
    let mut items = Vec::<T>::with_capacity(length);
    let (start, mut i) = (items.as_mut_ptr(), 0);
    while i < longest && i < length {
        unsafe { start.add(i).write(T::any()) };
        i += 1;
    }
    unsafe { items.set_len(length) };
    items
}

/// Follows table 3-7 of the Unicode standard, without a branch, for at most `longest` bytes.
#[doc(hidden)]
pub fn is_utf8(bytes: &[u8], longest: usize) -> bool {
    // How many bytes of a character are still to come, and the range of the next.
    let (mut valid, mut owed, mut low, mut high) = (true, 0u8, 0x80, 0xbf);
    for &byte in bytes.iter().take(longest) {
        let continues = owed > 0;
        let leads = (byte < 0x80) | (byte.wrapping_sub(0xc2) <= 0xf4 - 0xc2);
        valid &= continues & (low <= byte) & (byte <= high) | !continues & leads;
        owed = owed.saturating_sub(1) | (u8::from(byte >= 0xc0) + u8::from(byte >= 0xe0) + u8::from(byte >= 0xf0));
        low = 0x80 | u8::from(byte == 0xe0) << 5 | u8::from(byte == 0xf0) << 4;
        high = 0xbf ^ u8::from(byte == 0xed) << 5 ^ (u8::from(byte == 0xf4) * 0x30);
    }
    valid & (owed == 0)
}

fn string(longest: usize) -> String {
    let bytes = vec::<u8>(longest);
    assume(is_utf8(&bytes, longest));
    unsafe { String::from_utf8_unchecked(bytes) }
}

/// Returns a vector that stands for every vector of at most `longest` items.
pub fn any_vec<T: Symbolic>(longest: usize) -> Vec<T> {
    show::input("", || vec(longest), |items, f| show::list(items, T::__show, f))
}

/// Returns a string that stands for every string of at most `longest` bytes.
pub fn any_string(longest: usize) -> String {
    show::input("", || string(longest), String::fmt)
}

/// A vector of at most `N` items, for a test's parameter or a derived type's field.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoundedVec<T, const N: usize>(pub Vec<T>);

/// A string of at most `N` bytes, for a test's parameter or a derived type's field.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BoundedString<const N: usize>(pub String);

impl<T: Symbolic, const N: usize> Symbolic for BoundedVec<T, N> {
    fn any() -> Self {
        Self(vec(N))
    }

    fn __show(&self, f: &mut Formatter<'_>) -> Result {
        show::list(self, T::__show, f)
    }
}

impl<const N: usize> Symbolic for BoundedString<N> {
    fn any() -> Self {
        Self(string(N))
    }

    fn __show(&self, f: &mut Formatter<'_>) -> Result {
        self.fmt(f)
    }
}

macro_rules! transparent {
    ($type:ty, $inner:ty $(, $item:ident)?) => {
        impl<$($item,)? const N: usize> Deref for $type {
            type Target = $inner;

            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        impl<$($item,)? const N: usize> DerefMut for $type {
            fn deref_mut(&mut self) -> &mut $inner {
                &mut self.0
            }
        }

        impl<$($item: Debug,)? const N: usize> Debug for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> Result {
                self.0.fmt(f)
            }
        }
    };
}

transparent!(BoundedVec<T, N>, Vec<T>, T);
transparent!(BoundedString<N>, String);
