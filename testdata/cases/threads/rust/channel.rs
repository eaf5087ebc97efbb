// A value that is sent down a channel arrives.
// expect: verified
use std::sync::mpsc;
use std::thread;

#[kani::proof]
fn the_value_arrives() {
    let value: u8 = kani::any();
    let (sender, receiver) = mpsc::channel();
    let other = thread::spawn(move || sender.send(value).unwrap());
    assert_eq!(receiver.recv(), Ok(value));
    other.join().unwrap();
}
