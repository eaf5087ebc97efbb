// A lock made of a weak compare-exchange protects a plain cell.
// expect: verified
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, Ordering::*};
use std::thread;

struct Counter(AtomicBool, UnsafeCell<u32>);
unsafe impl Sync for Counter {}

impl Counter {
    fn add(&self, step: u8) {
        while self.0.compare_exchange_weak(false, true, Acquire, Relaxed).is_err() {
            std::hint::spin_loop();
        }
        unsafe { *self.1.get() += u32::from(step) };
        self.0.store(false, Release);
    }
}

#[kani::proof]
fn the_cell_is_protected() {
    let (counter, step) = (Counter(AtomicBool::new(false), UnsafeCell::new(0)), kani::any());
    thread::scope(|s| {
        s.spawn(|| counter.add(step));
        counter.add(step);
    });
    assert_eq!(counter.1.into_inner(), 2 * u32::from(step));
}
