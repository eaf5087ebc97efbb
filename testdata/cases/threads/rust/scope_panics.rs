// A panic in one of three scoped threads, two of them in an inner scope, reaches the test.
// expect: failed panic
use std::thread;

#[kani::proof]
fn no_thread_panics() {
    let n: u8 = kani::any();
    thread::scope(|outer| {
        outer.spawn(|| assert_ne!(n, 3));
        thread::scope(|inner| {
            inner.spawn(|| {
                inner.spawn(|| n);
            });
        });
    });
}
