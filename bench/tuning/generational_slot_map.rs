// A slot map's stale handles never reach a newer value. Trimming vacant slots from the end
// forgets their generations.
// expect: failed
// large: -DSIZE=50

const SIZE: usize = 5;

#[derive(Clone, Copy)]
struct Handle {
    index: usize,
    generation: u32,
}

#[derive(Default)]
struct SlotMap {
    slots: Vec<(u32, Option<u16>)>,
    vacant: Vec<usize>,
}

impl SlotMap {
    fn insert(&mut self, value: u16) -> Handle {
        let index = self.vacant.pop().unwrap_or_else(|| {
            self.slots.push((0, None));
            self.slots.len() - 1
        });
        self.slots[index].1 = Some(value);
        Handle { index, generation: self.slots[index].0 }
    }

    fn remove(&mut self, handle: Handle) -> Option<u16> {
        let slot = self.slots.get_mut(handle.index).filter(|slot| slot.0 == handle.generation)?;
        let value = slot.1.take()?;
        slot.0 += 1;
        self.vacant.push(handle.index);
        Some(value)
    }

    fn trim(&mut self) {
        let used = self.slots.iter().rposition(|slot| slot.1.is_some()).map_or(0, |last| last + 1);
        self.slots.truncate(used);
        self.vacant.retain(|&index| index < used);
    }
}

#[kani::proof]
fn stale_handles_find_nothing() {
    let mut map = SlotMap::default();
    let mut issued: Vec<(Handle, Option<u16>)> = Vec::new();
    for _ in 0..SIZE {
        match kani::any::<u8>() % 3 {
            0 => {
                let value = kani::any();
                issued.push((map.insert(value), Some(value)));
            }
            1 => {
                if let Some((handle, value)) = issued.get_mut(usize::from(kani::any::<u8>())) {
                    assert_eq!(map.remove(*handle), value.take());
                }
            }
            _ => map.trim(),
        }
    }
}
