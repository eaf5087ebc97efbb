// A caller may have changed a static.
// expect: failed ensures
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

static mut LIMIT: u32 = 10;
static FLOOR: AtomicU32 = AtomicU32::new(0);

#[cupel::ensures(|limit| *limit <= 10)]
fn limit() -> u32 {
    unsafe { LIMIT }.min(FLOOR.load(Relaxed))
}
