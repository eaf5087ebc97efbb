// A relaxed flag does not publish the value stored before it.
// expect: failed panic
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;

static VALUE: AtomicU32 = AtomicU32::new(0);
static READY: AtomicBool = AtomicBool::new(false);

#[kani::proof]
fn the_value_is_there() {
    let other = thread::spawn(|| {
        VALUE.store(7, Relaxed);
        READY.store(true, Relaxed);
    });
    while !READY.load(Relaxed) {
        std::hint::spin_loop();
    }
    assert_eq!(VALUE.load(Relaxed), 7);
    other.join().unwrap();
}
