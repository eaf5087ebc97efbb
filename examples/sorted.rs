// The standard library's own Vec and sort put any three integers in order.
// expect: verified
extern "C" {
    fn nondet_u32() -> u32;
}

fn main() {
    let mut numbers = Vec::new();
    for _ in 0..3 {
        numbers.push(unsafe { nondet_u32() });
    }
    numbers.sort();
    assert!(numbers[0] <= numbers[1] && numbers[1] <= numbers[2]);
}
