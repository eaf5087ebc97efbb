//! The language, the standard library and Cupel's crates, on code that is right.

mod verified {
    use cupel::{any, assume, BoundedString, BoundedVec, Symbolic, U256, U512};
    use std::hint::black_box;
    use std::panic::catch_unwind;
    use std::sync::{Arc, LazyLock, Mutex};

    /// The original checks fewer than 16 bytes, so this compares it with the crate's own check.
    #[cupel::test]
    fn strings_are_exactly_utf8(bytes: [u8; 5], length: u8) {
        let bytes = &bytes[..usize::from(length % 6)];
        assert_eq!(cupel::is_utf8(bytes, 5), std::str::from_utf8(bytes).is_ok());
    }

    #[cupel::test]
    fn long_texts_are_searched(byte: u8) {
        let bytes = [b"a text that is long enough for words, ".as_slice(), &[byte], "\u{e9}".as_bytes()].concat();
        let Ok(text) = std::str::from_utf8(&bytes) else { return assert!(!byte.is_ascii()) };
        assert_eq!(text.chars().count(), 40);
        assert_eq!(text.find('!'), (byte == b'!').then_some(38));
        assert_eq!(text.rfind('x'), Some(if byte == b'x' { 38 } else { 4 }));
    }

    #[cupel::test]
    fn split_and_join(text: &BoundedString<2>) {
        assert_eq!(text.split(',').collect::<Vec<_>>().join(","), **text);
    }

    #[cupel::test]
    fn sorting(items: &mut BoundedVec<u8, 4>) {
        items.sort();
        assert!(items.is_sorted());
    }

    #[cupel::test]
    fn undefined_payloads_are_carried(a: Option<u8>, b: Result<u16, u64>, mut pairs: [(u8, u32); 3]) {
        assert_eq!(black_box(a).xor(None).zip(a).map(|pair| pair.0), a);
        assert_eq!(black_box(b), b);
        let first = pairs[0];
        pairs.rotate_left(1);
        pairs.reverse();
        assert_eq!(pairs[0], first);
    }

    #[cupel::test]
    fn union_with_a_short_field(a: u8) {
        union Either {
            short: u8,
            _long: u64,
        }
        assert_eq!(unsafe { black_box(Either { short: a }).short }, a);
    }

    #[cupel::test]
    fn a_caught_message_can_be_read(a: u8) {
        let outcome = catch_unwind(|| assert!(a < 10, "too big: {a}"));
        assert_eq!(outcome.is_err_and(|e| e.downcast_ref::<String>().unwrap().starts_with("too big: ")), a >= 10);
    }

    #[cupel::test]
    #[should_panic(expected = "divide by zero")]
    fn every_input_panics(a: u8) {
        black_box(a / black_box(0));
    }

    #[kani::proof]
    #[kani::should_panic]
    #[kani::unwind(2)]
    #[kani::solver(cadical)]
    fn some_input_panics() {
        black_box(1 / kani::any::<u8>());
    }

    #[cupel::test]
    fn unwinding_poisons(fails: bool) {
        static SHARED: LazyLock<Arc<Mutex<u8>>> = LazyLock::new(Default::default);
        let _ = catch_unwind(|| assert!(SHARED.lock().map(|_guard| assert!(!fails)).is_ok()));
        assert_eq!(SHARED.is_poisoned(), fails);
    }

    #[cupel::test]
    fn printing(a: u128) -> std::io::Result<()> {
        use std::io::Write;
        println!("{}", dbg!(a));
        writeln!(std::io::stdout(), "done")
    }

    #[cupel::test]
    fn the_environment_is_plain() {
        assert_eq!(std::backtrace::Backtrace::capture().status(), std::backtrace::BacktraceStatus::Disabled);
        assert_eq!(std::thread::current().id(), std::thread::current().id());
    }

    #[cupel::test]
    async fn asynchronous(a: u8) {
        assert_eq!(async { a }.await, a);
    }

    struct Sensor;

    impl Sensor {
        fn read(&self, channel: &u8) -> u8 {
            *channel
        }

        #[track_caller]
        fn scale() -> u8 {
            1
        }
    }

    fn seven(_: &Sensor, _: &u8) -> u8 {
        7
    }

    #[kani::proof]
    #[kani::stub(Sensor::read, seven)]
    fn stubs() {
        let through_pointer: fn(&Sensor, &u8) -> u8 = black_box(Sensor::read);
        assert_eq!((Sensor.read(&1), through_pointer(&Sensor, &1), Sensor::scale()), (7, 7, 1));
        crucible::override_(Sensor::scale, || 2);
        assert_eq!(Sensor::scale(), 2);
    }

    extern "C" {
        fn register(offset: u8) -> u8;
    }

    #[kani::proof]
    #[kani::stub(register, u8::reverse_bits)]
    #[kani::stub(Sensor::scale, u8::default)]
    fn stubs_of_other_kinds() {
        assert_eq!((unsafe { register(1) }, Sensor::scale()), (128, 0));
    }

    #[cupel::test]
    #[cupel::stub(Sensor::read, seven)]
    fn checked_stub_then_exit() {
        assert_eq!(Sensor.read(&1), 7);
        std::process::exit(0)
    }

    #[cupel::test]
    fn wide_integers(a: u128, b: u128, shift: u8) {
        let (x, y) = (U256::from(a), U256::from(b));
        assert_eq!(((x + y).low_u128(), (x + y) >> 128 == U256::ONE), a.overflowing_add(b));
        assert_eq!((x.cmp(&y), x.overflowing_sub(y).1, (x ^ y).low_u128()), (a.cmp(&b), a < b, a ^ b));
        assert_eq!((x.leading_zeros(), (!x).low_u128()), (128 + a.leading_zeros(), !a));
        assert_eq!((U256::ONE << shift.into()).count_ones(), 1);
        assert_eq!(U512::from_limbs(&[a, b], 128).resize(), y << 128 | x);
        let big = U256::from(u128::MAX) * U256::from(1000u16) + U256::from(7u8);
        assert_eq!((big / U256::from(1000u16), big % U256::from(1000u16)), (u128::MAX.into(), 7u8.into()));
        assert_eq!(format!("{:?}", U256::ONE << 64), "0x10000000000000000");
    }

    #[crux::test]
    fn bit_vectors_wrap() {
        use crucible::{bitvector::Bv256, Symbolic};
        let a = i64::symbolic("a");
        crucible::crucible_assert!(i64::from(Bv256::from(a) + Bv256::MAX) == a.wrapping_sub(1));
        crucible::crucible_assert!((Bv256::from(a) >> 255 == Bv256::ONE) == (a < 0));
    }

    #[derive(Symbolic)]
    enum Shape<T: Copy, const N: usize = 2>
    where
        T: Clone,
    {
        Empty,
        #[doc = "A list"]
        List([T; N], Option<char>),
        Named {
            r#type: Result<u8, (u8, i8)>,
        },
    }

    #[derive(Symbolic)]
    enum Bit {
        Low = 1 << 2,
        High = 1 << 3,
    }

    #[derive(Symbolic)]
    #[repr(packed)]
    pub struct Header(pub u8, pub(crate) u32);

    /// The Go test requires every cover to be satisfied.
    #[cupel::test]
    fn every_value_is_made(shape: Shape<u8>, bit: Bit, header: Header, text: BoundedString<4>, x: f32) {
        cupel::cover!(matches!(shape, Shape::Empty));
        cupel::cover!(matches!(shape, Shape::List([1, 2], Some(char::MAX))));
        cupel::cover!(matches!(shape, Shape::Named { r#type: Err((255, -128)) }));
        cupel::cover!(matches!(bit, Bit::High) && { header.1 } == u32::MAX && x.is_nan());
        cupel::cover!(text.is_empty());
        cupel::cover!(*text == "\u{10ffff}");
        cupel::cover!(kani::slice::any_slice_of_array(&[1, 2, 3]) == [2, 3]);
        cupel::cover!(kani::vec::any_vec::<bool, 2>() == [true, false]);
        assume(any::<std::num::NonZeroI8>().get() != 0);
        assert_eq!(kani::vec::exact_vec::<u8, 3>().len(), 3);
    }
}
