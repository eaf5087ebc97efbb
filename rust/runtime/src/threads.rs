//! The destructors of thread-local variables, which run when a test ends.

use std::cell::RefCell;
use std::mem::ManuallyDrop;

type Destructor = unsafe extern "C" fn(*mut u8);

thread_local! {
    static REGISTERED: ManuallyDrop<RefCell<Vec<(*mut u8, Destructor)>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

static mut ANY_REGISTERED: bool = false;

#[export_name = "cupel replaces std::sys::thread_local::destructors::linux_like::register"]
unsafe fn register(variable: *mut u8, destructor: Destructor) {
    ANY_REGISTERED = true;
    REGISTERED.with(|list| list.borrow_mut().push((variable, destructor)));
}

#[export_name = "cupel replaces std::sys::thread_local::destructors::list::register"]
unsafe fn register_on_apple(variable: *mut u8, destructor: Destructor) {
    register(variable, destructor);
}

#[no_mangle]
unsafe fn __cupel_rust_end_thread() {
    while ANY_REGISTERED {
        let Some((variable, destructor)) = REGISTERED.with(|list| list.borrow_mut().pop()) else { return };
        destructor(variable);
    }
}
