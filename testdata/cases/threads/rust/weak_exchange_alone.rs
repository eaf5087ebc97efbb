// A weak compare-exchange may fail even with one thread.
// expect: failed panic
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn main() {
    AtomicU32::new(0).compare_exchange_weak(0, 1, Relaxed, Relaxed).unwrap();
}
