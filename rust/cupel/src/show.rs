//! How a counterexample's inputs come to be shown as `Debug` shows them, though no type need have it.

use crate::engine;
use core::fmt::Debug;
pub use core::fmt::{Error, Formatter, Result};
use core::marker::PhantomData;

pub type Show<T> = fn(&T, &mut Formatter<'_>) -> Result;

/// Makes a value, which a report lists as one input. If `show` gives an error, it lists the parts.
pub fn input<T>(name: &str, make: impl FnOnce() -> T, show: Show<T>) -> T {
    let count = unsafe { engine::__cupel_input_count() };
    let value = make();
    engine::describe_input(count, name, &|f| show(&value, f));
    value
}

/// A value and the way to show it.
pub struct With<'a, T>(pub &'a T, pub Show<T>);

impl<T> Debug for With<'_, T> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        self.1(self.0, f)
    }
}

pub fn list<T>(items: &[T], show: Show<T>, f: &mut Formatter<'_>) -> Result {
    f.debug_list().entries(items.iter().map(|item| With(item, show))).finish()
}

/// Finds a type's `Debug`, if it has one: an inherent method that applies is preferred to a trait's.
pub struct Probe<T>(pub PhantomData<T>);

impl<T> Probe<T> {
    pub const NEW: Self = Self(PhantomData);

    pub fn of(_: &T) -> Self {
        Self::NEW
    }
}

impl<T: Debug> Probe<T> {
    pub fn debug(&self) -> Option<Show<T>> {
        Some(T::fmt)
    }
}

pub trait WithoutDebug<T> {
    fn debug(&self) -> Option<Show<T>> {
        None
    }
}

impl<T> WithoutDebug<T> for Probe<T> {}

#[doc(hidden)]
#[macro_export]
macro_rules! __debug_of {
    ($type:ty) => {{
        use $crate::show::WithoutDebug as _;
        $crate::show::Probe::<$type>::NEW.debug()
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __parameter {
    ($name:expr, $type:ty) => {
        $crate::show::input(
            $name,
            <$type as $crate::Symbolic>::any,
            $crate::__debug_of!($type).unwrap_or(<$type as $crate::Symbolic>::__show),
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __print_result {
    ($run:expr) => {{
        use $crate::show::WithoutDebug as _;
        let result = $run;
        $crate::harness::print(&result, $crate::show::Probe::of(&result).debug())
    }};
}
