//! What stands in for the parts of Rust's standard library that meet the outside world, or that no
//! solver could reason through. Everything else is the toolchain's own code.
//!
//! No test links this crate with rustc. Cupel reads its bitcode, and goes by its symbols:
//!
//! - It calls `cupel replaces PATH` wherever a program would call the function with that path.
//! - It calls `cupel provides PATH` likewise, unless the program has its own.
//! - `cupel original PATH` is the function that was replaced.
//! - `cupel mentions TEXT` says whether the name of any of the test crate's symbols holds that text.

mod allocator;
mod environment;
mod hashing;
mod panics;
mod scope;
mod text;
mod threads;

// What Cupel links such questions to.

#[no_mangle]
fn __cupel_rust_true() -> bool {
    true
}

#[no_mangle]
fn __cupel_rust_false() -> bool {
    false
}
