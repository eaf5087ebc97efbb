// Sorting only some of a Vec leaves it out of order.
// expect: failed panic
extern "C" {
    fn nondet_u32() -> u32;
}

fn main() {
    let mut numbers: Vec<u32> = (0..3).map(|_| unsafe { nondet_u32() }).collect();
    numbers[..2].sort();
    assert!(numbers[1] <= numbers[2], "{numbers:?} is out of order");
}
