// Scoped threads fill the two halves of an array.
// expect: verified
use std::thread;

#[kani::proof]
fn both_halves_are_filled() {
    let value: u8 = kani::any();
    let mut bytes = [0u8; 4];
    let (low, high) = bytes.split_at_mut(2);
    thread::scope(|s| {
        s.spawn(|| low.fill(value));
        s.spawn(|| high.fill(!value));
    });
    assert_eq!(bytes[0] ^ bytes[3], 0xff);
}
