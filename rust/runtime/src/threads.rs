//! The destructors of thread-local variables, which run when a thread or a test ends, and the
//! waits of the standard library's locks.

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void, CStr};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU32, Ordering};

type Destructor = unsafe extern "C" fn(*mut u8);

thread_local! {
    static REGISTERED: ManuallyDrop<RefCell<Vec<(*mut u8, Destructor)>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static ANY_REGISTERED: Cell<bool> = const { Cell::new(false) };
}

#[export_name = "cupel replaces std::sys::thread_local::destructors::linux_like::register"]
unsafe fn register(variable: *mut u8, destructor: Destructor) {
    ANY_REGISTERED.set(true);
    REGISTERED.with(|list| list.borrow_mut().push((variable, destructor)));
}

#[export_name = "cupel replaces std::sys::thread_local::destructors::list::register"]
unsafe fn register_on_apple(variable: *mut u8, destructor: Destructor) {
    register(variable, destructor);
}

#[no_mangle]
unsafe fn __cupel_rust_end_thread() {
    while ANY_REGISTERED.get() {
        let Some((variable, destructor)) = REGISTERED.with(|list| list.borrow_mut().pop()) else { return };
        destructor(variable);
    }
}

type Start = unsafe extern "C" fn(*mut c_void) -> *mut c_void;

extern "C" {
    #[link_name = "cupel original pthread_create"]
    fn original_create(thread: *mut c_void, attributes: *const c_void, start: Start, argument: *mut c_void) -> i32;
    #[link_name = "cupel original dlsym"]
    fn original_find_symbol(library: *mut c_void, name: *const c_char) -> *mut c_void;
    fn __cupel_futex_wait(word: &AtomicU32, expected: u32, timed: bool) -> i32;
}

#[export_name = "cupel replaces pthread_create"]
unsafe extern "C" fn create(
    thread: *mut c_void,
    attributes: *const c_void,
    start: Start,
    argument: *mut c_void,
) -> i32 {
    unsafe extern "C" fn run(call: *mut c_void) -> *mut c_void {
        let (start, argument) = *Box::from_raw(call.cast::<(Start, *mut c_void)>());
        let result = start(argument);
        __cupel_rust_end_thread();
        result
    }
    original_create(thread, attributes, run, Box::into_raw(Box::new((start, argument))).cast())
}

/// The library looks for this function in case glibc needs more stack than it says.
#[export_name = "cupel replaces dlsym"]
unsafe extern "C" fn find_symbol(library: *mut c_void, name: *const c_char) -> *mut c_void {
    if CStr::from_ptr(name) == c"__pthread_get_minstack" {
        return std::ptr::null_mut();
    }
    original_find_symbol(library, name)
}

/// The library's own first reads the word up to a hundred times, each of which would be a step.
#[export_name = "cupel replaces <std::sys::sync::mutex::futex::Mutex>::lock_contended"]
unsafe fn lock_contended(word: &AtomicU32) {
    const CONTENDED: u32 = 2;
    while word.swap(CONTENDED, Ordering::Acquire) != 0 {
        __cupel_futex_wait(word, CONTENDED, false);
    }
}

// A channel counts its attempts in order to pause for longer, so no two would look alike. Each of
// the two manglings spells a method's path in its own way.
macro_rules! without_pause {
    ($($name:ident $path:literal),*) => {$(
        #[export_name = concat!("cupel replaces ", $path)]
        fn $name(_backoff: *const c_void) {}
    )*};
}

without_pause! {
    spin_light "<std::sync::mpmc::utils::Backoff>::spin_light",
    spin_heavy "<std::sync::mpmc::utils::Backoff>::spin_heavy",
    legacy_spin_light "std::sync::mpmc::utils::Backoff::spin_light",
    legacy_spin_heavy "std::sync::mpmc::utils::Backoff::spin_heavy"
}

/// Would take a lock that all threads share, for the sake of messages about stack overflows.
#[export_name = "cupel replaces std::sys::pal::unix::stack_overflow::thread_info::delete_current_info"]
fn forget_stack() {}
