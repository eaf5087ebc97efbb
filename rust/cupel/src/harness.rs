//! What the code that the attributes and derives generate calls.

use crate::engine;
use crate::show::Show;
use core::any::type_name;
use core::fmt::Debug;

// These need `std`, and so are in the runtime.
extern "Rust" {
    fn __cupel_rust_panics(expected: &str, run: &mut dyn FnMut()) -> bool;
    fn __cupel_rust_end_thread();
}

pub fn finish() {
    unsafe { __cupel_rust_end_thread() }
}

/// Chooses among `count` variants. Those past the end all stand for the last.
pub fn variant(count: u32) -> u32 {
    if count <= 1 << u8::BITS {
        unsafe { engine::__cupel_any_u8().into() }
    } else {
        unsafe { engine::__cupel_any_u32() }
    }
}

/// What a `#[cupel::test]` may return.
pub trait Outcome {
    fn judge(self);
}

impl Outcome for () {
    fn judge(self) {}
}

impl<E: Debug> Outcome for Result<(), E> {
    fn judge(self) {
        if let Err(error) = self {
            engine::fail(c"assertion", &|f| write!(f, "the test returned Err({error:?})"));
        }
    }
}

pub fn print<T>(result: &T, show: Option<Show<T>>) {
    match show {
        Some(show) if size_of::<T>() > 0 || type_name::<T>() != "()" => engine::describe_result(&|f| show(result, f)),
        _ => {}
    }
}

pub fn panics<T>(expected: &str, run: impl FnOnce() -> T) -> bool {
    let mut run = Some(run);
    unsafe { __cupel_rust_panics(expected, &mut || drop(run.take().map(|run| run()))) }
}

/// Requires every execution to panic, with a message that contains `expected`.
pub fn must_panic(expected: &str, run: impl FnOnce()) {
    if !panics(expected, run) {
        engine::fail(c"assertion", &|f| f.write_str("the test should panic, and did not"));
    }
}
