//! Each module is named for the fault that its tests have, or the reason that they are inconclusive.

use std::alloc::{alloc, dealloc, Layout};
use std::hint::black_box;
use std::mem::{transmute, MaybeUninit};
use std::panic::{catch_unwind, panic_any, resume_unwind};
use std::ptr;

#[derive(Clone, Copy)]
#[repr(u8)]
enum Flag {
    Read = 1,
    Write = 2,
    Run = 4,
}

mod panic {
    use super::*;

    #[cupel::test]
    fn overflow(a: i64) {
        black_box(-a);
    }

    #[cupel::test]
    fn debug_assertion(a: u8) {
        debug_assert!(a != 200);
    }

    #[cupel::test]
    fn after_one_was_caught(a: u8) {
        let _ = catch_unwind(|| 1 / a);
        black_box(2 / a);
    }

    #[cupel::test]
    fn any_payload() {
        panic_any(5u8)
    }

    #[cupel::test]
    fn resumed() {
        resume_unwind(Box::new(1))
    }

    #[cupel::test]
    fn whose_message_panics(a: u8) {
        struct Awkward;
        impl std::fmt::Display for Awkward {
            fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result {
                panic!("again")
            }
        }
        assert!(a != 3, "{}", Awkward);
    }

    #[cupel::test]
    fn in_a_thread_locals_destructor() {
        struct Loud;
        impl Drop for Loud {
            fn drop(&mut self) {
                panic!()
            }
        }
        thread_local!(static LOUD: Loud = Loud);
        LOUD.with(|_| ());
    }

    #[cupel::test]
    fn in_a_long_array(bytes: [u8; 4096], at: u16) {
        assert_ne!(bytes.get(usize::from(at)), Some(&7));
    }

    #[cupel::test]
    fn wide_overflow(a: u128) {
        black_box((cupel::U256::from(a) << 128) + cupel::U256::MAX);
    }
}

mod assertion {
    use super::*;

    #[cupel::test]
    fn returns_an_error(a: u16) -> Result<(), Box<dyn std::error::Error>> {
        u8::try_from(a)?;
        Ok(())
    }

    #[cupel::test]
    #[should_panic]
    fn only_some_inputs_panic(a: u8) {
        black_box(1 / a);
    }

    #[cupel::test]
    #[should_panic(expected = "left")]
    fn another_message() {
        panic!("right {}", black_box(1));
    }

    #[kani::should_panic]
    #[kani::proof]
    fn no_input_panics() {}
}

mod abort {
    use super::*;

    #[cupel::test]
    fn overlapping_copy() {
        let start = &raw mut *Box::leak(Box::new([0u8; 4])) as *mut u8;
        unsafe { ptr::copy_nonoverlapping(start, start.add(1), 2) }
    }

    #[cupel::test]
    fn exit_status(status: u8) {
        std::process::exit(status.into())
    }

    #[cupel::test]
    fn unreachable_unchecked(a: u8) {
        if a == 9 {
            unsafe { std::hint::unreachable_unchecked() }
        }
    }

    #[cupel::test]
    fn panic_while_unwinding() {
        struct Loud;
        impl Drop for Loud {
            fn drop(&mut self) {
                panic!("second")
            }
        }
        let _ = catch_unwind(|| {
            let _loud = Loud;
            panic!("first")
        });
    }

    #[cupel::test]
    fn panic_through_extern_c() {
        extern "C" fn callback() {
            panic!()
        }
        let _ = catch_unwind(|| callback());
    }
}

mod dangling {
    use super::*;

    #[cupel::test]
    fn after_scope() {
        let p = {
            let local = black_box(1u8);
            &raw const local
        };
        black_box(unsafe { *p });
    }

    #[kani::proof]
    #[kani::should_panic]
    fn though_a_panic_is_expected() {
        let p = vec![1u8].as_ptr();
        panic!("{}", unsafe { *p });
    }
}

mod double_free {
    #[cupel::test]
    fn copied_box() {
        let first = Box::new(1u8);
        let _second = unsafe { std::ptr::read(&first) };
    }
}

mod bad_free {
    use super::*;

    #[cupel::test]
    fn wrong_alignment() {
        unsafe { dealloc(alloc(Layout::new::<u32>()), Layout::new::<[u8; 4]>()) }
    }
}

mod invalid_value {
    use super::*;

    #[cupel::test]
    fn boolean(byte: u8) {
        black_box(unsafe { transmute::<u8, bool>(byte) });
    }

    #[cupel::test]
    fn between_variants() {
        black_box(unsafe { transmute::<u8, Flag>(black_box(3)) });
    }

    #[cupel::test]
    fn surrogate_in_memory(code: u16) {
        let code = u32::from(code);
        black_box(unsafe { *(&raw const code).cast::<char>() });
    }

    #[cupel::test]
    fn empty_allocation() {
        black_box(unsafe { alloc(Layout::new::<()>()) });
    }
}

mod uninitialised {
    use super::*;

    #[cupel::test]
    fn assumed() {
        black_box(unsafe { MaybeUninit::<u32>::uninit().assume_init() });
    }

    #[cupel::test]
    fn padding(a: u8) {
        #[repr(C)]
        struct Padded(u8, u16);
        black_box(unsafe { transmute::<Padded, u32>(Padded(a, 2)) });
    }
}

mod bounds {
    #[cupel::test]
    fn past_a_bounded_vec(items: cupel::BoundedVec<u8, 4>) {
        if items.len() == 2 {
            std::hint::black_box(unsafe { *items.as_ptr().add(2) });
        }
    }
}

mod alignment {
    #[cupel::test]
    fn word_of_bytes(bytes: [u8; 4]) {
        std::hint::black_box(unsafe { bytes.as_ptr().cast::<u32>().read() });
    }
}

mod null {
    #[cupel::test]
    fn reference() {
        let _ = unsafe { &*std::hint::black_box(std::ptr::null::<u8>()) };
    }
}

mod pointer_arithmetic {
    use super::*;

    #[cupel::test]
    fn add_that_wraps(bytes: [u8; 4]) {
        black_box(unsafe { *bytes.as_ptr().add(2).add(black_box(usize::MAX)) });
    }

    #[cupel::test]
    fn distance_between_objects(a: u8, b: u8) {
        black_box(unsafe { (&raw const a).offset_from(&raw const b) });
    }
}

mod unmodelled {
    fn one() -> u8 {
        1
    }

    #[cupel::test]
    fn assembly() {
        unsafe { std::arch::asm!("nop") }
    }

    #[cupel::test]
    fn foreign_function() {
        extern "C" {
            fn elsewhere();
        }
        unsafe { elsewhere() }
    }

    #[cupel::test]
    fn stub_in_some_executions(stubbed: bool) {
        if stubbed {
            cupel::stub(one, || 2);
        }
        assert_eq!(one(), 1 + u8::from(stubbed));
    }
}

mod vacuous {
    #[derive(cupel::Symbolic)]
    enum Never {}

    #[cupel::test]
    fn no_value(_: Never) {}
}
