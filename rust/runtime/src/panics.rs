//! A panic that nothing can catch is a failure at once. One that can be caught unwinds, through
//! the standard library's own code.

use core::panic::{Location, PanicInfo};
use cupel::engine::fail;
use std::any::{Any, TypeId};
use std::ffi::c_char;
use std::fmt::{Arguments, Display};
use std::panic::{catch_unwind, resume_unwind, AssertUnwindSafe};

extern "C-unwind" {
    fn __cupel_is_catching() -> bool;
    fn __cupel_throw(exception: *mut u8) -> !;
    fn __cupel_unmodelled(what: *const c_char) -> !;
}

extern "Rust" {
    #[link_name = "cupel original rust_begin_unwind"]
    fn original_handler(info: &PanicInfo<'_>) -> !;
    #[link_name = "cupel original std::panicking::panic_with_hook"]
    fn original_with_hook(payload: &mut dyn Display, at: &Location<'_>, can_unwind: bool, no_backtrace: bool) -> !;
    #[link_name = "cupel mentions downcast"]
    fn downcasts() -> bool;
    #[link_name = "cupel mentions 3Any"]
    fn tests_types() -> bool;
    #[link_name = "cupel mentions set_hook"]
    fn sets_hook() -> bool;
}

static mut MESSAGE_IS_EXPECTED: bool = false;

/// The payload of a panic whose message the program has no way to read, and so was not formatted.
struct Unformatted;

#[export_name = "cupel replaces <cupel_runtime::panics::Unformatted as core::any::Any>::type_id"]
unsafe fn payload_is_read_after_all(_: &Unformatted) -> TypeId {
    __cupel_unmodelled(c"reading a panic's message in a crate other than the test's own".as_ptr())
}

#[export_name = "cupel replaces rust_begin_unwind"]
unsafe fn handler(info: &PanicInfo<'_>) -> ! {
    if !__cupel_is_catching() {
        fail(c"panic", &|f| info.message().fmt(f))
    } else if MESSAGE_IS_EXPECTED || downcasts() || tests_types() || sets_hook() {
        original_handler(info)
    } else {
        resume_unwind(Box::new(Unformatted))
    }
}

/// The payload's own trait is unstable, but its table starts with that of `Display`.
#[export_name = "cupel replaces std::panicking::panic_with_hook"]
unsafe fn with_hook(payload: &mut dyn Display, at: &Location<'_>, can_unwind: bool, no_backtrace: bool) -> ! {
    if !__cupel_is_catching() {
        fail(c"panic", &|f| payload.fmt(f))
    }
    original_with_hook(payload, at, can_unwind, no_backtrace)
}

#[export_name = "cupel replaces std::panicking::default_hook"]
fn default_hook(_: &std::panic::PanicHookInfo<'_>) {}

#[export_name = "cupel provides _Unwind_RaiseException"]
unsafe extern "C-unwind" fn raise(exception: *mut u8) -> u32 {
    if !__cupel_is_catching() {
        fail(c"panic", &|f| f.write_str("a panic is resumed, and nothing catches it"))
    }
    __cupel_throw(exception)
}

#[export_name = "cupel replaces core::panicking::panic_nounwind_fmt"]
#[track_caller]
fn abort_saying(message: Arguments<'_>, _no_backtrace: bool) -> ! {
    // The rest of the standard library's message says that the check cannot be relied on.
    fail(c"abort", &|f| f.write_str(message.to_string().split("\n\n").next().unwrap_or_default()))
}

#[export_name = "cupel replaces core::panicking::panic_misaligned_pointer_dereference"]
#[track_caller]
fn misaligned(align: usize, _address: usize) -> ! {
    fail(c"alignment", &|f| write!(f, "a pointer that is dereferenced need not be aligned to {align}"))
}

#[export_name = "cupel replaces core::panicking::panic_null_pointer_dereference"]
#[track_caller]
fn null() -> ! {
    fail(c"null", &|_| Ok(()))
}

#[export_name = "cupel replaces core::panicking::panic_invalid_enum_construction"]
#[track_caller]
fn invalid_enum(tag: u128) -> ! {
    fail(c"invalid-value", &|f| write!(f, "{tag} is not the tag of any of the enum's variants"))
}

fn message_of(payload: &(dyn Any + Send)) -> &str {
    payload.downcast_ref::<&str>().copied().or(payload.downcast_ref::<String>().map(String::as_str)).unwrap_or_default()
}

#[no_mangle]
unsafe fn __cupel_rust_panics(expected: &str, run: &mut dyn FnMut()) -> bool {
    MESSAGE_IS_EXPECTED = !expected.is_empty();
    let Err(payload) = catch_unwind(AssertUnwindSafe(run)) else { return false };
    if !expected.is_empty() && !message_of(&*payload).contains(expected) {
        fail(c"assertion", &|f| {
            write!(f, "the panic's message {:?} does not contain {expected:?}", message_of(&*payload))
        })
    }
    true
}
