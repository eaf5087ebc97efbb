//! The trait of symbolic values, and its implementations for the standard types.

use crate::show::{Error, Formatter, Result, With};
use crate::{assume, engine};
use alloc::{boxed::Box, rc::Rc, sync::Arc};
use core::cell::{Cell, RefCell};
use core::cmp::{Ordering, Reverse};
use core::fmt::Debug;
use core::marker::{PhantomData, PhantomPinned};
use core::mem::MaybeUninit;
use core::num::{NonZero, Saturating, Wrapping};
use core::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};
use core::time::Duration;

/// A type that has a value standing for all its values. It can be derived.
pub trait Symbolic: Sized {
    /// Makes that value. Tests call [`any`](crate::any), which also shows it in a counterexample.
    fn any() -> Self;

    /// Makes an array of such values.
    fn any_array<const N: usize>() -> [Self; N] {
        array(Self::any)
    }

    #[doc(hidden)]
    fn __show(&self, _: &mut Formatter<'_>) -> Result {
        Err(Error)
    }
}

/// As `core::array::from_fn`, in a tenth of the steps.
fn array<T, const N: usize>(make: impl Fn() -> T) -> [T; N] {
    let mut items = [const { MaybeUninit::<T>::uninit() }; N];
    let mut i = 0;
    while i < N {
        items[i] = MaybeUninit::new(make());
        i += 1;
    }
    unsafe { (&raw const items).cast::<[T; N]>().read() }
}

/// Past this many integers, one choice of bytes is cheaper than a choice for each.
const MOST_SEPARATE: usize = 256;

macro_rules! integers {
    ($($choose:ident: $($type:ty),*;)*) => {$($(
        impl Symbolic for $type {
            fn any() -> Self {
                unsafe { engine::$choose() as Self }
            }

            fn any_array<const N: usize>() -> [Self; N] {
                if N <= MOST_SEPARATE {
                    return array(Self::any);
                }
                let mut items = [0; N];
                unsafe { engine::__cupel_havoc(items.as_mut_ptr().cast(), size_of::<[Self; N]>(), c"".as_ptr()) };
                items
            }

            fn __show(&self, f: &mut Formatter<'_>) -> Result {
                self.fmt(f)
            }
        }

        debuggable!(NonZero<$type> = Self::new(Symbolic::any()).unwrap_or_else(|| crate::reject()););
    )*)*};
}

macro_rules! debuggable {
    ($($type:ty = $value:expr;)*) => {$(
        impl Symbolic for $type {
            fn any() -> Self {
                $value
            }

            fn __show(&self, f: &mut Formatter<'_>) -> Result {
                self.fmt(f)
            }
        }
    )*};
}

integers! {
    __cupel_any_u8: u8, i8;
    __cupel_any_u16: u16, i16;
    __cupel_any_u32: u32, i32;
    __cupel_any_u64: u64, i64;
    __cupel_any_u128: u128, i128;
    __cupel_any_usize: usize, isize;
}

debuggable! {
    () = {};
    bool = unsafe { engine::__cupel_any_bool() };
    f32 = Self::from_bits(u32::any());
    f64 = Self::from_bits(u64::any());
    char = {
        let code = u32::any();
        assume((code <= char::MAX as u32) & !(0xd800..0xe000).contains(&code));
        unsafe { char::from_u32_unchecked(code) }
    };
    Ordering = i8::any().cmp(&0);
    PhantomPinned = PhantomPinned;
    Duration = {
        let nanoseconds = u32::any();
        assume(nanoseconds < 1_000_000_000);
        Duration::new(u64::any(), nanoseconds)
    };
}

impl<T: ?Sized> Symbolic for PhantomData<T> {
    fn any() -> Self {
        PhantomData
    }

    fn __show(&self, f: &mut Formatter<'_>) -> Result {
        self.fmt(f)
    }
}

impl<T: Symbolic, const N: usize> Symbolic for [T; N] {
    fn any() -> Self {
        T::any_array()
    }

    fn __show(&self, f: &mut Formatter<'_>) -> Result {
        crate::show::list(self, T::__show, f)
    }
}

/// Each line makes a value, then puts a `With` in place of its contents for `Debug` to show.
macro_rules! wrappers {
    ($($type:ident = $value:expr, |$this:ident| $shown:expr;)*) => {$(
        impl<T: Symbolic> Symbolic for $type<T> {
            fn any() -> Self {
                $value
            }

            fn __show(&self, f: &mut Formatter<'_>) -> Result {
                let $this = self;
                $shown.fmt(f)
            }
        }
    )*};
}

fn with<T: Symbolic>(value: &T) -> With<'_, T> {
    With(value, T::__show)
}

wrappers! {
    Rc = Rc::new(T::any()), |v| with(&**v);
    Arc = Arc::new(T::any()), |v| with(&**v);
    Cell = Cell::new(T::any()), |v| with(unsafe { &*v.as_ptr() });
    RefCell = RefCell::new(T::any()), |v| RefCell::new(with(unsafe { &*v.as_ptr() }));
    Wrapping = Wrapping(T::any()), |v| with(&v.0);
    Saturating = Saturating(T::any()), |v| with(&v.0);
    Reverse = Reverse(T::any()), |v| Reverse(with(&v.0));
    Range = T::any()..T::any(), |v| with(&v.start)..with(&v.end);
    RangeFrom = T::any().., |v| with(&v.start)..;
    RangeInclusive = T::any()..=T::any(), |v| with(v.start())..=with(v.end());
    RangeTo = ..T::any(), |v| ..with(&v.end);
    RangeToInclusive = ..=T::any(), |v| ..=with(&v.end);
    Bound = match u8::any() {
        0 => Bound::Included(T::any()),
        1 => Bound::Excluded(T::any()),
        _ => Bound::Unbounded,
    }, |v| v.as_ref().map(with);
}

/// Implements a trait for tuples, `Option`, `Result` and `Box`, given how it makes a value.
#[doc(hidden)]
#[macro_export]
macro_rules! __composites {
    ($trait:path, $method:ident $parameters:tt $arguments:tt, $box:ident, $wrap:ident) => {
        $crate::__composites!(@one $trait, $method $parameters, $wrap, <T> Option<T>,
            if <bool as $trait>::$method $arguments { Some(T::$method $arguments) } else { None },
            |v| v.as_ref().map(|v| With(v, T::__show)));
        $crate::__composites!(@one $trait, $method $parameters, $wrap, <T, E> core::result::Result<T, E>,
            if <bool as $trait>::$method $arguments { Ok(T::$method $arguments) } else { Err(E::$method $arguments) },
            |v| v.as_ref().map(|v| With(v, T::__show)).map_err(|e| With(e, E::__show)));
        $crate::__composites!(@one $trait, $method $parameters, $wrap, <T> $box<T>,
            $box::new(T::$method $arguments), |v| With(&**v, T::__show));
        $crate::__composites!(@tuples $trait, $method $parameters $arguments, $wrap, A B C D E F G H I J K L);
    };
    (@tuples $trait:path, $method:ident $parameters:tt $arguments:tt, $wrap:ident,) => {};
    (@tuples $trait:path, $method:ident $parameters:tt $arguments:tt, $wrap:ident, $first:ident $($rest:ident)*) => {
        $crate::__composites!(@one $trait, $method $parameters, $wrap, <$first $(, $rest)*> ($first, $($rest),*),
            ($first::$method $arguments, $($rest::$method $arguments),*),
            |v| {
                #[allow(non_snake_case)]
                let ($first, $($rest),*) = v;
                (With($first, <$first as $trait>::__show), $(With($rest, <$rest as $trait>::__show)),*)
            });
        $crate::__composites!(@tuples $trait, $method $parameters $arguments, $wrap, $($rest)*);
    };
    (@one $trait:path, $method:ident($($name:ident: $kind:ty)?), $wrap:ident, <$($part:ident),*> $type:ty, $value:expr, |$this:ident| $shown:expr) => {
        impl<$($part: $trait),*> $trait for $type {
            fn $method($($name: $kind)?) -> Self {
                $wrap!($value $(, $name)?)
            }

            fn __show(&self, f: &mut $crate::show::Formatter<'_>) -> $crate::show::Result {
                let $this = self;
                core::fmt::Debug::fmt(&$shown, f)
            }
        }
    };
}

macro_rules! plain {
    ($value:expr) => {
        $value
    };
}

__composites!(Symbolic, any()(), Box, plain);
