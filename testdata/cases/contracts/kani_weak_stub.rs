// A verified stub gives only what its contract says.
// expect: failed panic

#[kani::ensures(|result| *result <= x)]
fn halve(x: u32) -> u32 {
    x / 2
}

#[kani::proof]
#[kani::stub_verified(halve)]
fn harness() {
    assert!(halve(8) == 4);
}
