// A load and a store are not one increment.
// expect: failed panic
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::thread;

static HITS: AtomicU32 = AtomicU32::new(0);

fn visit() {
    HITS.store(HITS.load(SeqCst) + 1, SeqCst);
}

#[kani::proof]
fn both_visits_count() {
    let other = thread::spawn(visit);
    visit();
    other.join().unwrap();
    assert_eq!(HITS.load(SeqCst), 2);
}
