//! The home of `#[crux::test]`, which is a tool's attribute in crux-mir.

#![no_std]

pub use cupel_macros::crux_test as test;
