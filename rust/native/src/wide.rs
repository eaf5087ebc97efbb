//! Wide integers, a bit at a time. A replay does few operations, so they need only be plainly right.

/// The lowest bit is first.
type Bits = Vec<bool>;

fn byte_at(i: usize, size: usize) -> usize {
    if cfg!(target_endian = "little") {
        i / 8
    } else {
        size - 1 - i / 8
    }
}

unsafe fn load(from: *const u8, size: usize) -> Bits {
    (0..8 * size).map(|i| *from.add(byte_at(i, size)) >> (i % 8) & 1 != 0).collect()
}

fn resized(mut a: Bits, width: usize) -> Bits {
    a.resize(width, false);
    a
}

fn number(n: usize) -> Bits {
    (0..usize::BITS).map(|i| n >> i & 1 != 0).collect()
}

fn zip(a: &[bool], b: &[bool], mut each: impl FnMut(bool, bool) -> bool) -> Bits {
    a.iter().zip(b).map(|(&x, &y)| each(x, y)).collect()
}

fn add(a: &[bool], b: &[bool], subtract: bool) -> Bits {
    let mut carry = subtract;
    zip(a, b, |x, y| {
        let sum = u8::from(x) + u8::from(y ^ subtract) + u8::from(carry);
        carry = sum > 1;
        sum & 1 != 0
    })
}

fn less(a: &[bool], b: &[bool]) -> bool {
    a.iter().rev().lt(b.iter().rev())
}

fn shifted(a: &[bool], by: usize, width: usize) -> Bits {
    resized([&vec![false; by], a].concat(), width)
}

/// The product has twice the width.
fn multiply(a: &[bool], b: &[bool]) -> Bits {
    let width = 2 * a.len();
    (0..b.len()).filter(|&i| b[i]).fold(vec![false; width], |sum, i| add(&sum, &shifted(a, i, width), false))
}

fn divide(a: &[bool], b: &[bool]) -> (Bits, Bits) {
    let divisor = resized(b.to_vec(), a.len() + 1);
    let (mut quotient, mut rest) = (vec![false; a.len()], vec![false; divisor.len()]);
    for i in (0..a.len()).rev() {
        rest.rotate_right(1);
        rest[0] = a[i];
        quotient[i] = !less(&rest, &divisor);
        if quotient[i] {
            rest = add(&rest, &divisor, true);
        }
    }
    (quotient, rest)
}

/// The operators are numbered as in the `cupel` crate.
#[no_mangle]
unsafe extern "C" fn __cupel_wide(
    operator: u32,
    out: *mut u8,
    out_size: usize,
    a: *const u8,
    a_size: usize,
    b: *const u8,
    b_size: usize,
) {
    let width = 8 * a_size;
    let (a, b) = (load(a, a_size), resized(load(b, b_size), width));
    let count = b.iter().rev().fold(0, |n, &bit| width.min(2 * n + usize::from(bit)));
    let result = match operator {
        0 => add(&a, &b, false),
        1 => add(&a, &b, true),
        2 => multiply(&a, &b),
        3 => divide(&a, &b).0,
        4 => divide(&a, &b).1,
        5 => zip(&a, &b, |x, y| x & y),
        6 => zip(&a, &b, |x, y| x | y),
        7 => zip(&a, &b, |x, y| x ^ y),
        8 => shifted(&a, count, width),
        9 => a[count..].to_vec(),
        10 => vec![a == b],
        11 => vec![less(&a, &b)],
        12 => vec![multiply(&a, &b)[width..].contains(&true)],
        13 => number(a.iter().rev().take_while(|&&bit| !bit).count()),
        14 => number(a.iter().filter(|&&bit| bit).count()),
        _ => crate::stop(3, "a native build lacks this operation on wide integers"),
    };
    out.write_bytes(0, out_size);
    for (i, bit) in result.into_iter().take(width.min(8 * out_size)).enumerate() {
        *out.add(byte_at(i, out_size)) |= u8::from(bit) << (i % 8);
    }
}
