// A column of readings stored as zigzag deltas in variable-length integers decodes to itself.
// expect: verified
// large: -DSIZE=30

const SIZE: usize = 3;

fn encode(readings: &[i32]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut previous = 0i32;
    for &reading in readings {
        let delta = reading.wrapping_sub(previous);
        let mut zigzag = ((delta << 1) ^ (delta >> 31)) as u32;
        while zigzag >= 0x80 {
            bytes.push(zigzag as u8 | 0x80);
            zigzag >>= 7;
        }
        bytes.push(zigzag as u8);
        previous = reading;
    }
    bytes
}

fn decode(bytes: &[u8]) -> Option<Vec<i32>> {
    let mut previous = 0i32;
    bytes
        .split_inclusive(|byte| byte & 0x80 == 0)
        .map(|group| {
            if group.len() > 5 || group.last()? & 0x80 != 0 {
                return None;
            }
            let zigzag = group.iter().rev().fold(0u32, |sum, byte| sum << 7 | u32::from(byte & 0x7f));
            previous = previous.wrapping_add((zigzag >> 1) as i32 ^ -((zigzag & 1) as i32));
            Some(previous)
        })
        .collect()
}

#[kani::proof]
fn column_round_trips() {
    let readings: [i32; SIZE] = std::array::from_fn(|_| kani::any());
    let bytes = encode(&readings);
    assert!(bytes.len() <= 5 * SIZE);
    assert_eq!(decode(&bytes).as_deref(), Some(&readings[..]));
}
