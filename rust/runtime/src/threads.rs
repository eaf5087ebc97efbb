//! The destructors of thread-local variables, which run when a thread or a test ends, and the
//! waits of the standard library's locks.

use std::cell::{Cell, RefCell};
use std::ffi::{c_char, c_void, CStr};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicU32, AtomicU64};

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
    /// Atomic accesses to the word are no longer steps, and order nothing.
    pub fn __cupel_uncontended(word: *const usize);
    pub fn __cupel_adjust(word: &AtomicU32, low: u32, high: u32, by: u32, ordering: u32, waits: bool) -> u32;
}

// Each thread takes these as it ends, to forget a stack that it never registered. In what order cannot matter.
#[export_name = "cupel replaces std::sys::pal::unix::stack_overflow::thread_info::LOCK"]
static STACK_LOCK: AtomicU64 = AtomicU64::new(0);
#[export_name = "cupel replaces std::sys::pal::unix::stack_overflow::thread_info::SPIN_LOCK"]
static STACK_SPIN_LOCK: AtomicU64 = AtomicU64::new(0);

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
    __cupel_uncontended(STACK_LOCK.as_ptr().cast());
    __cupel_uncontended(STACK_SPIN_LOCK.as_ptr().cast());
    // With its result ignored it cannot fail, as an allocation cannot.
    original_create(thread, attributes, run, Box::into_raw(Box::new((start, argument))).cast());
    0
}

/// The library looks for this function in case glibc needs more stack than it says.
#[export_name = "cupel replaces dlsym"]
unsafe extern "C" fn find_symbol(library: *mut c_void, name: *const c_char) -> *mut c_void {
    if CStr::from_ptr(name) == c"__pthread_get_minstack" {
        return std::ptr::null_mut();
    }
    original_find_symbol(library, name)
}

/// Each of the two manglings spells a method's path in its own way.
macro_rules! replace_method {
    ($owner:literal, $name:ident($($parameter:tt)*) $body:block) => {
        const _: () = {
            #[export_name = concat!("cupel replaces <", $owner, ">::", stringify!($name))]
            unsafe fn current($($parameter)*) $body
            #[export_name = concat!("cupel replaces ", $owner, "::", stringify!($name))]
            unsafe fn legacy($($parameter)*) $body
        };
    };
}

pub const ACQUIRE: u32 = 1;
pub const RELEASE: u32 = 2;

// A mutex simply waits until it is free. Spinning, marking it as contended and sleeping would each be
// steps that no program can tell apart. Copies that the library has inlined use the same two values.
replace_method!("std::sys::sync::mutex::futex::Mutex", lock(word: &AtomicU32) {
    __cupel_adjust(word, 0, 0, 1, ACQUIRE, true);
});
replace_method!("std::sys::sync::mutex::futex::Mutex", lock_contended(word: &AtomicU32) {
    __cupel_adjust(word, 0, 0, 1, ACQUIRE, true);
});
replace_method!("std::sys::sync::mutex::futex::Mutex", unlock(word: &AtomicU32) {
    __cupel_adjust(word, 1, 1, u32::MAX, RELEASE, false);
});

// A channel counts its attempts in order to pause for longer, so no two would look alike.
replace_method!("std::sync::mpmc::utils::Backoff", spin_light(_backoff: *const c_void) {});
replace_method!("std::sync::mpmc::utils::Backoff", spin_heavy(_backoff: *const c_void) {});
