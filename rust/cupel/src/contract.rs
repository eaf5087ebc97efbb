//! What the code that the contract attributes generate calls.
//!
//! A test says which function it proves and which it takes on trust. Any other call of a function
//! with a contract runs, and both sides of the contract are checked.

use crate::{engine, Symbolic};
use core::marker::PhantomData;

extern "C" {
    fn __cupel_vary_variables();
    fn __cupel_snapshot() -> usize;
    fn __cupel_changed_only(snapshot: usize, extents: *const Extent, count: usize);
    fn __cupel_unmodelled(what: *const core::ffi::c_char) -> !;
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Checked,
    Proved,
    /// It is being proved, and this is a call of it from within.
    Recurs,
    Replaced,
    /// It is replaced if its result can be made.
    Preferred,
}

/// A function that a test names, and the segment of its path before that, which may be empty.
struct Named {
    name: &'static str,
    scope: &'static str,
    how: Use,
}

// Tests set these before they start any thread.
static mut NAMED: alloc::vec::Vec<Named> = alloc::vec::Vec::new();
static mut OTHERS: Use = Use::Checked;
static mut CALLED: bool = false;

fn named() -> &'static mut alloc::vec::Vec<Named> {
    let all = &raw mut NAMED;
    unsafe { &mut *all }
}

/// Makes the running test the proof of a function's contract.
pub fn enforce(scope: &'static str, name: &'static str) {
    named().insert(0, Named { name, scope, how: Use::Proved });
}

/// Makes the running test take a function's contract for the function.
pub fn replace(scope: &'static str, name: &'static str) {
    named().push(Named { name, scope, how: Use::Replaced });
}

/// Makes the running test the proof of a function by its callees' contracts, whatever the statics hold.
pub fn prove(name: &'static str) {
    enforce("", name);
    unsafe {
        OTHERS = Use::Preferred;
        __cupel_vary_variables();
    }
}

/// Fails a proof that never came to its function.
pub fn require_called() {
    if unsafe { !CALLED } {
        engine::fail(c"assertion", &|f| {
            f.write_str("the harness does not call a function of this name that has a contract")
        });
    }
}

pub fn path_of<F>(_: F) -> &'static str {
    core::any::type_name::<F>()
}

/// One call of a function that has a contract.
pub struct Call {
    how: Use,
    entry: usize,
    trusted: core::cell::Cell<bool>,
}

impl Call {
    pub fn start(name: &str, recursion: bool, has_proof: bool, path: &str) -> Self {
        let is_in = |scope: &str| scope.is_empty() || path.split([':', '<', '>', ' ']).any(|segment| segment == scope);
        let others = if has_proof { unsafe { OTHERS } } else { Use::Checked };
        let entry = named().iter().position(|n| n.name == name && is_in(n.scope));
        let how = match entry.map(|i| named()[i].how) {
            Some(Use::Recurs) if recursion => Use::Replaced,
            Some(Use::Recurs) | None => others,
            Some(how) => how,
        };
        Self { how, entry: entry.unwrap_or(0), trusted: (how != Use::Checked && how != Use::Proved).into() }
    }

    pub fn is_replaced(&self) -> bool {
        self.trusted.get()
    }

    #[track_caller]
    pub fn requires(&self, text: &str, holds: bool) {
        if self.how == Use::Proved {
            engine::assume(holds);
        } else if !holds {
            engine::fail(c"requires", &|f| write!(f, "`{text}`"));
        }
    }

    #[track_caller]
    pub fn ensures(&self, text: &str, holds: bool) {
        if self.trusted.get() {
            engine::assume(holds);
        } else if !holds {
            engine::fail(c"ensures", &|f| write!(f, "`{text}`"));
        }
    }

    /// Runs the function's body.
    pub fn run<R>(&self, frame: &[Extent], body: impl FnOnce() -> R) -> R {
        self.trusted.set(false);
        if self.how == Use::Replaced {
            unsafe {
                __cupel_unmodelled(c"the use of a contract for a function whose result has no symbolic value".as_ptr())
            }
        }
        if self.how != Use::Proved {
            return body();
        }
        named()[self.entry].how = Use::Recurs;
        unsafe { CALLED = true };
        let before = unsafe { __cupel_snapshot() };
        let result = body();
        unsafe { __cupel_changed_only(before, frame.as_ptr(), frame.len()) };
        named()[self.entry].how = Use::Proved;
        result
    }
}

pub fn apply<R>(result: &R, test: impl FnOnce(&R) -> bool) -> bool {
    test(result)
}

#[repr(C)]
pub struct Extent(*const u8, usize);

#[allow(clippy::not_unsafe_ptr_arg_deref)] // the engine checks the pointer
pub fn extent<T: ?Sized>(place: *const T) -> Extent {
    Extent(place.cast(), size_of_val(unsafe { &*place }))
}

/// Chooses between the two traits below by whether `T` is `Symbolic`, as method lookup tries fewer borrows first.
pub struct Of<T: ?Sized>(pub PhantomData<T>);

pub fn of_place<T: ?Sized>(_: *const T) -> Of<T> {
    Of(PhantomData)
}

pub trait IsSymbolic<T> {
    fn make(&self, name: &'static str) -> Option<T>;
    fn havoc(&self, place: *const T);
}

impl<T: Symbolic> IsSymbolic<T> for &Of<T> {
    fn make(&self, name: &'static str) -> Option<T> {
        Some(crate::show::input(name, T::any, T::__show))
    }

    fn havoc(&self, place: *const T) {
        unsafe { place.cast_mut().write(crate::any()) }
    }
}

pub trait IsOpaque<T: ?Sized> {
    fn make(&self, _: &'static str) -> Option<T>
    where
        T: Sized,
    {
        None
    }

    fn havoc(&self, place: *const T) {
        let Extent(start, size) = extent(place);
        unsafe { engine::__cupel_havoc(start.cast_mut(), size, c"".as_ptr()) }
    }
}

impl<T: ?Sized> IsOpaque<T> for Of<T> {}

pub fn argument<T>(made: Option<T>) -> T {
    made.unwrap_or_else(|| unsafe {
        __cupel_unmodelled(c"a parameter that has no symbolic value; write a test with `proof_for_contract`".as_ptr())
    })
}

#[doc(hidden)]
#[macro_export]
macro_rules! __any_if_symbolic {
    (_) => {
        None
    };
    ($type:ty $(, $name:expr)?) => {{
        use $crate::contract::{IsOpaque as _, IsSymbolic as _};
        (&&$crate::contract::Of::<$type>(::core::marker::PhantomData)).make(concat!($($name)?))
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __havoc {
    ($place:expr) => {{
        use $crate::contract::{IsOpaque as _, IsSymbolic as _};
        (&&$crate::contract::of_place($place)).havoc($place)
    }};
}

#[doc(hidden)]
#[macro_export]
macro_rules! __argument {
    ($name:expr, [$item:ty]) => {
        *$crate::contract::argument(None::<&mut [$item]>)
    };
    ($name:expr, str) => {
        *$crate::contract::argument(None::<&mut str>)
    };
    ($name:expr, $type:ty) => {
        $crate::contract::argument($crate::__any_if_symbolic!($type, $name))
    };
}
