// A set of received byte ranges, kept coalesced in a BTreeMap, holds every byte that was added.
// Absorbing a later range takes that range's end even if the new one reaches further.
// expect: failed
// large: -DSIZE=40

use std::collections::BTreeMap;
use std::ops::Range;

const SIZE: usize = 4;

#[derive(Default)]
struct RangeSet {
    ends: BTreeMap<u32, u32>,
}

impl RangeSet {
    fn add(&mut self, mut range: Range<u32>) {
        if let Some((&start, &end)) = self.ends.range(..=range.start).next_back() {
            if end >= range.start {
                range = start..range.end.max(end);
                self.ends.remove(&start);
            }
        }
        while let Some((&start, &end)) = self.ends.range(range.start..=range.end).next() {
            self.ends.remove(&start);
            range.end = end;
        }
        self.ends.insert(range.start, range.end);
    }

    fn contains(&self, offset: u32) -> bool {
        self.ends.range(..=offset).next_back().is_some_and(|(_, &end)| offset < end)
    }
}

#[kani::proof]
fn holds_what_was_added() {
    let mut set = RangeSet::default();
    let probe: u32 = kani::any();
    let mut received = false;
    for _ in 0..SIZE {
        let start: u32 = kani::any();
        kani::assume(start < 1 << 30);
        let segment = start..start + 1 + u32::from(kani::any::<u8>());
        received |= segment.contains(&probe);
        set.add(segment);
    }
    assert_eq!(set.contains(probe), received);
}
