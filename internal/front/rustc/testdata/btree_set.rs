use std::collections::BTreeSet;

#[cupel::test]
fn sets_are_sorted(numbers: [u32; 4]) {
    let mut set = BTreeSet::new();
    for number in numbers {
        set.insert(number);
    }
    assert!(set.iter().is_sorted_by(|a, b| a < b));
}
