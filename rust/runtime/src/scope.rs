//! How `thread::scope` waits for its threads. The library's own counting and parking would multiply
//! the schedules by about thirty for each thread, and no program can tell those apart.
//!
//! A scope's data is in an `Arc`, which here is never freed, so its weak count is spare. That counts
//! the running threads instead. The library's count is kept above zero, so that the scope parks.

use crate::threads::{__cupel_adjust, __cupel_uncontended, ACQUIRE, RELEASE};
use std::cell::RefCell;
use std::mem::ManuallyDrop;
use std::sync::atomic::AtomicU32;
use std::sync::Arc;

type Scope = *const usize;

extern "C" {
    fn __cupel_glance(word: &AtomicU32) -> u32;
    fn __cupel_object_number(pointer: *const usize) -> usize;
    #[link_name = "cupel original <std::thread::scoped::ScopeData>::increment_num_running_threads"]
    fn original_increment(scope: Scope);
    #[link_name = "cupel original <std::thread::scoped::ScopeData>::decrement_num_running_threads"]
    fn original_decrement(scope: Scope, panicked: bool);
    #[link_name = "cupel original <std::thread::thread::Thread>::park"]
    fn original_park(thread: *const usize);
}

thread_local! {
    static OPEN: ManuallyDrop<RefCell<Vec<Scope>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

/// The weak count of a new `Arc`, and what stands for no running thread.
const UNUSED: u32 = 1;
const NONE_RUNNING: u32 = 2;

const TALLY: u32 = 8;

unsafe fn running<'a>(scope: Scope) -> &'a AtomicU32 {
    &*scope.sub(1).cast()
}

unsafe fn add(scope: Scope, change: i32, ordering: u32) {
    __cupel_adjust(running(scope), 0, u32::MAX, change as u32, ordering | TALLY, false);
}

#[export_name = "cupel replaces <std::thread::scoped::ScopeData>::increment_num_running_threads"]
unsafe fn enter(scope: Scope) {
    if __cupel_glance(running(scope)) == UNUSED {
        // The strong count, and the three fields.
        for word in [-2, 0, 1, 2] {
            __cupel_uncontended(scope.offset(word));
        }
        Arc::increment_strong_count(scope);
        original_increment(scope);
        add(scope, (NONE_RUNNING - UNUSED) as i32, 0);
        OPEN.with(|open| open.borrow_mut().push(scope));
    }
    original_increment(scope);
    add(scope, 1, 0);
}

#[export_name = "cupel replaces <std::thread::scoped::ScopeData>::decrement_num_running_threads"]
unsafe fn leave(scope: Scope, panicked: bool) {
    original_decrement(scope, panicked);
    add(scope, -1, RELEASE);
}

/// A scope parks through the handle that its data holds.
#[export_name = "cupel replaces <std::thread::thread::Thread>::park"]
unsafe fn park(thread: *const usize) {
    let holds = |scope: &Scope| __cupel_object_number(*scope) == __cupel_object_number(thread);
    if let Some(place) = OPEN.with(|open| open.borrow().iter().position(holds)) {
        let scope = OPEN.with(|open| open.borrow_mut().remove(place));
        __cupel_adjust(running(scope), NONE_RUNNING, NONE_RUNNING, 0, ACQUIRE, true);
        original_decrement(scope, false);
    }
    original_park(thread);
}
