// A Vec keeps its elements as it grows, and may be leaked.
// expect: verified
extern "C" {
    fn nondet_u8() -> u8;
}

fn main() {
    let first = unsafe { nondet_u8() };
    let mut bytes = vec![0u8; 2];
    bytes[0] = first;
    for i in 0..40 {
        bytes.push(i);
    }
    assert!(bytes[0] == first && bytes[1] == 0 && bytes[41] == 39);
    std::mem::forget(bytes);
}
