// A caller may have changed a static, and not every bit pattern is a mutex.
// expect: inconclusive unmodelled
static LIMIT: std::sync::Mutex<u32> = std::sync::Mutex::new(10);

#[cupel::ensures(|limit| *limit <= 10)]
fn limit() -> u32 {
    *LIMIT.lock().unwrap()
}
