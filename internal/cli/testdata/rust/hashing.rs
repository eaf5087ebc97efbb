//! What holds for every hash function, and what holds for only some.

use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

mod verified {
    use super::*;

    #[cupel::test]
    fn counts(keys: [u32; 3], wanted: u32) {
        let mut counts = HashMap::new();
        for key in keys {
            *counts.entry(key).or_insert(0) += 1;
        }
        assert_eq!(counts.get(&wanted).copied().unwrap_or(0), keys.iter().filter(|&&key| key == wanted).count());
    }

    #[cupel::test]
    fn many_strings() {
        let lengths: HashMap<_, _> = (0..40).map(|i| ("x".repeat(i), i)).collect();
        assert_eq!(lengths["xxx"], 3);
    }

    #[cupel::test]
    fn sum_in_any_order(a: u8) {
        let table = HashMap::from([(1u64, u64::from(a)), (2, 2)]);
        assert_eq!(table.values().sum::<u64>(), u64::from(a) + 2);
    }

    #[cupel::test]
    fn sum_in_one_order() {
        cupel::fix_hash_order();
        assert_eq!((0..30).collect::<HashSet<u32>>().iter().sum::<u32>(), 435);
    }

    #[cupel::test]
    fn only_the_bytes_matter(word: u64, last: u8) {
        let state = RandomState::new();
        let (mut whole, mut pieces) = (state.build_hasher(), state.build_hasher());
        (word, last).hash(&mut whole);
        word.to_ne_bytes().iter().chain([&last]).for_each(|&byte| pieces.write_u8(byte));
        assert_eq!(whole.finish(), pieces.finish());
    }

    #[cupel::test]
    fn fixed_keys_give_siphash() {
        let mut hasher = DefaultHasher::new();
        hasher.write_u8(1);
        assert_eq!(hasher.finish(), 4952851536318644461);
    }
}

mod panic {
    use super::*;

    #[cupel::test]
    fn first_inserted_comes_first() {
        assert_eq!(HashSet::from([1u64, 2]).iter().next(), Some(&1));
    }

    #[cupel::test]
    fn order_through_a_loop() {
        for (key, ()) in &HashMap::from([(1u64, ()), (2, ())]) {
            return assert_eq!(*key, 1);
        }
    }

    #[cupel::test]
    fn order_through_debug() {
        assert_eq!(format!("{:?}", HashSet::from([1u64, 2])), "{1, 2}");
    }

    #[cupel::test]
    fn order_through_extend() {
        let mut items = Vec::new();
        items.extend(HashSet::from([1u64, 2]));
        assert_eq!(items, [1, 2]);
    }

    #[cupel::test]
    fn order_through_retain() {
        let mut first = None;
        HashSet::from([1u64, 2]).retain(|&item| *first.get_or_insert(item) > 0);
        assert_eq!(first, Some(1));
    }

    #[cupel::test]
    fn hashes_never_collide(a: u8, b: u8) {
        let state = RandomState::new();
        assert_eq!(state.hash_one(a) == state.hash_one(b), a == b);
    }

    #[cupel::test]
    fn two_states_agree() {
        assert_eq!(RandomState::new().hash_one(1), RandomState::new().hash_one(1));
    }

    #[cupel::test]
    fn hash_disagrees_with_eq(a: u8, b: u8) {
        #[derive(Eq, Hash)]
        struct Key(u8, u8);
        impl PartialEq for Key {
            fn eq(&self, other: &Self) -> bool {
                self.0 == other.0
            }
        }
        assert!(HashSet::from([Key(1, a)]).contains(&Key(1, b)));
    }
}
