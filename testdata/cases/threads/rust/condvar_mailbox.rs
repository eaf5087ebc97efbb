// A value is handed over under a condition variable.
// expect: verified
use std::sync::{Condvar, Mutex};
use std::thread;

static LETTER: Mutex<Option<u8>> = Mutex::new(None);
static FILLED: Condvar = Condvar::new();

#[kani::proof]
fn the_letter_arrives() {
    let value: u8 = kani::any();
    let other = thread::spawn(move || {
        *LETTER.lock().unwrap() = Some(value);
        FILLED.notify_one();
    });
    let letter = *FILLED.wait_while(LETTER.lock().unwrap(), |letter| letter.is_none()).unwrap();
    assert_eq!(letter, Some(value));
    other.join().unwrap();
}
