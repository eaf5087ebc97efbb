//! Vector instructions against their definitions, lane by lane.

#[cfg(target_arch = "x86_64")]
mod verified {
    use std::arch::x86_64::*;
    use std::array::from_fn;
    use std::mem::transmute as cast;

    #[cupel::test]
    fn only_the_baseline_is_detected() {
        assert!(is_x86_feature_detected!("sse2") && !is_x86_feature_detected!("avx2"));
        assert_eq!(unsafe { __cpuid(1) }.ecx, 0);
    }

    #[cupel::test]
    fn shuffle(a: [u8; 32], b: [u8; 32]) {
        let got: [u8; 32] = unsafe { cast(_mm256_shuffle_epi8(cast(a), cast(b))) };
        assert_eq!(got, from_fn(|i| if b[i] >= 128 { 0 } else { a[i / 16 * 16 + usize::from(b[i] % 16)] }));
    }

    #[cupel::test]
    fn sum_of_distances(x: u8, y: u8) {
        let (a, b) =
            ([x, 9, 0, 0, 0, 0, 0, 1, 255, 255, 0, 0, 0, 0, 0, 0], from_fn::<_, 16, _>(|i| if i == 0 { y } else { 1 }));
        let got: [u64; 2] = unsafe { cast(_mm_sad_epu8(cast::<[u8; 16], _>(a), cast(b))) };
        assert_eq!(got, [u64::from(x.abs_diff(y)) + 13, 514]);
    }

    #[cupel::test]
    fn multiply_and_add(a: [i16; 8]) {
        let b = [1i16, -2, 4, 0, i16::MIN, i16::MIN, -1, 2];
        let got: [i32; 4] = unsafe { cast(_mm_madd_epi16(cast(a), cast(b))) };
        let product = |i: usize| i32::from(a[i]).wrapping_mul(b[i].into());
        assert_eq!(got, from_fn(|i| product(2 * i).wrapping_add(product(2 * i + 1))));
    }

    #[cupel::test]
    fn pack(a: [i16; 16], b: [i16; 16]) {
        let from = |i: usize| [a, b][i / 8 % 2][i / 16 * 8 + i % 8];
        let got: ([u8; 32], [i8; 32]) =
            unsafe { (cast(_mm256_packus_epi16(cast(a), cast(b))), cast(_mm256_packs_epi16(cast(a), cast(b)))) };
        assert_eq!(got, (from_fn(|i| from(i).max(0).min(255) as u8), from_fn(|i| from(i).max(-128).min(127) as i8)));
    }

    #[cupel::test]
    fn shift(a: [i32; 4], count: u64, ignored: u64) {
        let (x, by, short) = unsafe { (cast(a), cast([count, ignored]), count.min(32) as u32) };
        let got: [[i32; 4]; 3] = unsafe { cast([_mm_sll_epi32(x, by), _mm_srl_epi32(x, by), _mm_sra_epi32(x, by)]) };
        assert_eq!(got[0], a.map(|n| n.checked_shl(short).unwrap_or(0)));
        assert_eq!(got[1], a.map(|n| (n as u32).checked_shr(short).unwrap_or(0) as i32));
        assert_eq!(got[2], a.map(|n| n >> short.min(31)));
    }
}
