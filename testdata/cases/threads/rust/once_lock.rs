// Two threads that race to fill a OnceLock agree on the winner.
// expect: verified
use std::sync::OnceLock;
use std::thread;

static WINNER: OnceLock<u8> = OnceLock::new();

#[kani::proof]
fn there_is_one_winner() {
    let other = thread::spawn(|| *WINNER.get_or_init(|| 1));
    let mine = *WINNER.get_or_init(|| 2);
    assert_eq!(mine, other.join().unwrap());
}
