// The result is not positive for zero.
// expect: failed ensures

#[cupel::requires(x > i32::MIN)]
#[cupel::ensures(|result| *result > 0)]
fn magnitude(x: i32) -> i32 {
    x.abs()
}
