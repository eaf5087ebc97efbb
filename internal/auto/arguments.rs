#![allow(warnings)]

use cupel::{any_string, any_vec, show, Symbolic};

/// `How` tells the implementations apart, as they could overlap if `Symbolic` had more.
#[diagnostic::on_unimplemented(message = "its parameter of type `{Self}` cannot be made symbolic")]
trait Argument<How>: Sized {
    fn make(name: &str) -> Self;
}

fn argument<T: Argument<How>, How>(name: &str) -> T {
    T::make(name)
}

fn leak<T>(value: T) -> &'static mut T {
    Box::leak(Box::new(value))
}

fn whole<T: Symbolic>(name: &str) -> T {
    show::input(name, T::any, T::__show)
}

fn list<T: Symbolic>(name: &str) -> Vec<T> {
    cupel::cover(true, BOUNDED);
    show::input(name, || any_vec(LONGEST), |items, f| show::list(items, T::__show, f))
}

fn text(name: &str) -> String {
    cupel::cover(true, BOUNDED);
    show::input(name, || any_string(LONGEST), core::fmt::Debug::fmt)
}

macro_rules! arguments {
    ($($how:literal $(<$part:ident>)? for $type:ty = |$name:ident| $value:expr;)*) => {$(
        impl<'a, $($part: Symbolic + 'static)?> Argument<[(); $how]> for $type {
            fn make($name: &str) -> Self {
                $value
            }
        }
    )*};
}

arguments! {
    0 <T> for T = |name| whole(name);
    1 <T> for &'a T = |name| leak(whole::<T>(name));
    2 <T> for &'a mut T = |name| leak(whole(name));
    3 <T> for Vec<T> = |name| list(name);
    4 <T> for &'a [T] = |name| leak(list::<T>(name));
    5 <T> for &'a mut [T] = |name| leak(list::<T>(name));
    6 <T> for &'a Vec<T> = |name| leak(list::<T>(name));
    7 <T> for &'a mut Vec<T> = |name| leak(list(name));
    8 for String = |name| text(name);
    9 for &'a str = |name| leak(text(name));
    10 for &'a String = |name| leak(text(name));
    11 for &'a mut String = |name| leak(text(name));
}
