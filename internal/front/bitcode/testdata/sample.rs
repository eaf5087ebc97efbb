use std::collections::BTreeMap;

pub fn describe(values: &[u32], mark: char) -> Option<String> {
    let mut counts = BTreeMap::new();
    for v in values {
        *counts.entry(v / 3).or_insert(0u128) += 1;
    }
    let (key, count) = counts.into_iter().next()?;
    Some(format!("{key}{mark}{}", std::hint::black_box(count as f64)))
}
