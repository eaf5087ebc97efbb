// Reading a DNS name, with its compression pointers, from any packet never panics. A pointer's
// second byte is checked for only until the first jump.
// expect: failed
// large: -DSIZE=80

const SIZE: usize = 8;
const MAX_JUMPS: usize = 2;

struct Name<'a> {
    labels: Vec<&'a [u8]>,
    end: usize,
}

fn read_name(packet: &[u8], mut at: usize) -> Option<Name<'_>> {
    let mut labels = Vec::new();
    let mut end = None;
    let mut jumps = 0;
    loop {
        match *packet.get(at)? {
            0 => return Some(Name { labels, end: end.unwrap_or(at + 1) }),
            length @ 1..=63 => {
                let label = packet.get(at + 1..at + 1 + usize::from(length))?;
                if !label.iter().all(|c| c.is_ascii_alphanumeric() || *c == b'-') {
                    return None;
                }
                labels.push(label);
                at += 1 + label.len();
            }
            high @ 0xc0.. => {
                if *end.get_or_insert(at + 2) > packet.len() || jumps == MAX_JUMPS {
                    return None;
                }
                jumps += 1;
                at = usize::from(u16::from_be_bytes([high & 0x3f, packet[at + 1]]));
            }
            _ => return None,
        }
    }
}

#[kani::proof]
fn any_packet_is_safe() {
    let packet: [u8; SIZE] = std::array::from_fn(|_| kani::any());
    if let Some(name) = read_name(&packet, 0) {
        assert!(name.end <= SIZE);
        assert!(name.labels.iter().all(|label| !label.is_empty()));
    }
}
