// A write that `modifies` does not name.
// expect: failed assigns

#[kani::modifies(&pair.0)]
fn clear(pair: &mut (u8, u8)) {
    *pair = (0, 0);
}

#[kani::proof_for_contract(clear)]
fn harness() {
    clear(&mut kani::any());
}
