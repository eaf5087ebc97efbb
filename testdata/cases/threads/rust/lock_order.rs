// Two threads take two mutexes in opposite orders.
// expect: failed deadlock
use std::sync::Mutex;
use std::thread;

fn swap(a: &Mutex<u8>, b: &Mutex<u8>) {
    std::mem::swap(&mut *a.lock().unwrap(), &mut *b.lock().unwrap());
}

#[kani::proof]
fn swaps_end() {
    let (a, b) = (Mutex::new(1), Mutex::new(2));
    thread::scope(|s| {
        s.spawn(|| swap(&a, &b));
        swap(&b, &a);
    });
}
