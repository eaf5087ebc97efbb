// Kani's contracts, on a method and on a generic function.
// expect: verified

#[derive(kani::Arbitrary)]
struct Stack {
    items: [u8; 4],
    length: usize,
}

impl Stack {
    #[kani::requires(self.length < 4)]
    #[kani::modifies(&self.length, &self.items[self.length])]
    #[kani::ensures(|_| self.length == old(self.length) + 1)]
    #[kani::ensures(|_| self.items[self.length - 1] == item)]
    fn push(&mut self, item: u8) {
        self.items[self.length] = item;
        self.length += 1;
    }
}

#[kani::ensures(|result| *result >= a && *result >= b)]
fn larger<T: Ord + Copy>(a: T, b: T) -> T {
    a.max(b)
}

#[kani::proof_for_contract(Stack::push)]
fn push_keeps_its_contract() {
    kani::any::<Stack>().push(kani::any());
}

#[kani::proof_for_contract(larger)]
fn larger_keeps_its_contract() {
    larger::<i16>(kani::any(), kani::any());
}

#[kani::proof]
#[kani::stub_verified(Stack::push)]
fn pushing_keeps_what_is_below() {
    let mut stack = Stack { items: [0; 4], length: 0 };
    stack.push(7);
    stack.push(9);
    assert!(stack.items[0] == 7 && stack.length == 2);
}
