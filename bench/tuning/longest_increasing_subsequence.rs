// Patience sorting finds a strictly increasing subsequence as long as the quadratic dynamic
// program's.
// expect: verified
// large: -DSIZE=50

const SIZE: usize = 5;

/// Returns the subsequence as indices into `values`.
fn longest_increasing(values: &[i16]) -> Vec<usize> {
    let mut tails: Vec<usize> = Vec::new();
    let mut before = vec![None; values.len()];
    for (i, value) in values.iter().enumerate() {
        let pile = tails.partition_point(|&tail| values[tail] < *value);
        before[i] = pile.checked_sub(1).map(|left| tails[left]);
        match tails.get_mut(pile) {
            Some(tail) => *tail = i,
            None => tails.push(i),
        }
    }
    let mut picked: Vec<usize> = std::iter::successors(tails.last().copied(), |&i| before[i]).collect();
    picked.reverse();
    picked
}

fn best_length(values: &[i16; SIZE]) -> usize {
    let mut ending_at = [0; SIZE];
    for i in 0..SIZE {
        let longest = (0..i).filter(|&j| values[j] < values[i]).map(|j| ending_at[j]).max();
        ending_at[i] = 1 + longest.unwrap_or(0);
    }
    ending_at.into_iter().max().unwrap_or(0)
}

#[kani::proof]
fn subsequence_is_longest() {
    let values: [i16; SIZE] = std::array::from_fn(|_| kani::any());
    let picked = longest_increasing(&values);
    assert!(picked.windows(2).all(|pair| pair[0] < pair[1] && values[pair[0]] < values[pair[1]]));
    assert_eq!(picked.len(), best_length(&values));
}
