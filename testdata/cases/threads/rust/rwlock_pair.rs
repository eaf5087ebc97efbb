// A reader never sees half of a writer's change.
// expect: verified
use std::sync::RwLock;
use std::thread;

static PAIR: RwLock<(u8, u8)> = RwLock::new((0, 0));

#[kani::proof]
fn the_halves_agree() {
    let value: u8 = kani::any();
    let other = thread::spawn(move || *PAIR.write().unwrap() = (value, value));
    let (a, b) = *PAIR.read().unwrap();
    assert_eq!(a, b);
    other.join().unwrap();
}
