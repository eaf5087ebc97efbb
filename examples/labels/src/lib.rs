// A crate for `cargo cupel`, with one test that holds and one that does not.
// expect: failed panic

pub fn average(a: u64, b: u64) -> u64 {
    (a & b) + (a ^ b) / 2
}

pub fn shorten(label: &str) -> &str {
    &label[..label.len().min(3)]
}

#[cfg(cupel)]
mod proofs {
    use super::*;

    #[cupel::test]
    fn average_is_exact(a: u64, b: u64) {
        assert_eq!(average(a, b) as u128, (a as u128 + b as u128) / 2);
    }

    #[cupel::test]
    fn short_labels_fit(label: cupel::BoundedString<4>) {
        assert!(shorten(&label).len() <= 3);
    }
}
