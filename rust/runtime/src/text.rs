//! Searches of bytes that the standard library makes a word at a time. It starts from the text's
//! address, which is symbolic, so even a constant text would be searched in eight different ways.

use std::str::{from_utf8_unchecked, Utf8Error};

extern "Rust" {
    #[link_name = "cupel original core::str::converts::from_utf8"]
    fn original_from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error>;
}

#[export_name = "cupel replaces core::slice::memchr::memchr_aligned"]
fn find(wanted: u8, bytes: &[u8]) -> Option<usize> {
    let mut i = 0;
    while i < bytes.len() {
        if bytes[i] == wanted {
            return Some(i);
        }
        i += 1;
    }
    None
}

#[export_name = "cupel replaces core::slice::memchr::memrchr"]
fn find_last(wanted: u8, bytes: &[u8]) -> Option<usize> {
    let mut i = bytes.len();
    while i > 0 {
        i -= 1;
        if bytes[i] == wanted {
            return Some(i);
        }
    }
    None
}

#[export_name = "cupel replaces core::str::count::do_count_chars"]
fn count_chars(text: &str) -> usize {
    text.bytes().map(|byte| usize::from(byte & 0xc0 != 0x80)).sum()
}

/// Only the original can make an error. It goes a word at a time only in 16 bytes or more.
#[export_name = "cupel replaces core::str::converts::from_utf8"]
unsafe fn from_utf8(bytes: &[u8]) -> Result<&str, Utf8Error> {
    if bytes.len() >= 16 && cupel::is_utf8(bytes, usize::MAX) {
        Ok(from_utf8_unchecked(bytes))
    } else {
        original_from_utf8(bytes)
    }
}
