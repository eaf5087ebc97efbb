// Values come out of a channel in the order that they went in.
// expect: verified
use std::sync::mpsc;
use std::thread;

#[kani::proof]
fn order_is_kept() {
    let values: [u8; 2] = kani::any();
    let (sender, receiver) = mpsc::channel();
    let other = thread::spawn(move || values.into_iter().for_each(|v| sender.send(v).unwrap()));
    assert_eq!([receiver.recv().unwrap(), receiver.recv().unwrap()], values);
    other.join().unwrap();
}
