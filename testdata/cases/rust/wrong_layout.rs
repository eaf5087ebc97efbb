// A block is given back with a size that is not its own.
// expect: failed bad-free
use std::alloc::{alloc, dealloc, Layout};

fn main() {
    unsafe { dealloc(alloc(Layout::new::<[u8; 8]>()), Layout::new::<[u8; 4]>()) }
}
