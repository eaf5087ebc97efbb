// Two threads add to a counter behind an Arc and a Mutex.
// expect: verified
use std::sync::{Arc, Mutex};
use std::thread;

#[kani::proof]
fn no_update_is_lost() {
    let step: u8 = kani::any();
    let total = Arc::new(Mutex::new(0u32));
    let shared = Arc::clone(&total);
    let other = thread::spawn(move || *shared.lock().unwrap() += u32::from(step));
    *total.lock().unwrap() += 1;
    other.join().unwrap();
    assert_eq!(*total.lock().unwrap(), u32::from(step) + 1);
}
