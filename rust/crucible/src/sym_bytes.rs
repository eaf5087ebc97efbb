//! Buffers of symbolic bytes, whose length may be symbolic too.

use alloc::{vec, vec::Vec};
use core::fmt::Debug;
use core::ops::{Deref, DerefMut};

#[derive(Clone)]
pub struct SymBytes(Vec<u8>);

impl SymBytes {
    pub fn zeroed(length: usize) -> Self {
        Self(vec![0; length])
    }

    pub fn symbolic(name: &str, length: usize) -> Self {
        let make = || {
            let mut bytes = vec![0; length];
            unsafe { cupel::engine::__cupel_havoc(bytes.as_mut_ptr(), length, c"".as_ptr()) };
            bytes
        };
        Self(cupel::show::input(name, make, Vec::fmt))
    }
}

impl Deref for SymBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0
    }
}

impl DerefMut for SymBytes {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }
}
