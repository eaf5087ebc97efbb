// A sliding-log rate limiter on a wrapping millisecond clock admits a request exactly when fewer
// than its limit were admitted in the window before it.
// expect: verified
// large: -DSIZE=60

use std::collections::VecDeque;

const SIZE: usize = 6;
const LIMIT: usize = 3;

struct Limiter {
    window: u32,
    admitted: VecDeque<u32>,
}

impl Limiter {
    fn admit(&mut self, now: u32) -> bool {
        while self.admitted.front().is_some_and(|&then| now.wrapping_sub(then) >= self.window) {
            self.admitted.pop_front();
        }
        let room = self.admitted.len() < LIMIT;
        if room {
            self.admitted.push_back(now);
        }
        room
    }
}

#[kani::proof]
fn admits_up_to_the_limit() {
    let window: u32 = kani::any();
    kani::assume(window > 0 && window <= 60_000);
    let mut limiter = Limiter { window, admitted: VecDeque::new() };
    let mut clock = u64::from(kani::any::<u32>());
    let mut history: Vec<u64> = Vec::new();
    for _ in 0..SIZE {
        clock += u64::from(kani::any::<u16>());
        let recent = history.iter().filter(|&&then| clock - then < u64::from(window)).count();
        let admitted = limiter.admit(clock as u32);
        assert_eq!(admitted, recent < LIMIT);
        if admitted {
            history.push(clock);
        }
    }
}
