//! Replacing one function with another.

use crate::engine;
use core::mem::MaybeUninit;

/// A function that `G` can replace, as both have the same `Signature`, of up to twelve parameters.
pub trait Replaceable<G, Signature> {
    /// Returns a function that calls this one through `FnOnce`, and one that does what `G` does.
    #[doc(hidden)]
    fn functions() -> (*const (), *const ());
}

/// Makes the rest of the test call `replacement` wherever it would call `original`.
///
/// The original is a named function or method, with its generic arguments if it has any. The
/// replacement is a function, or a closure that captures nothing.
pub fn stub<F: Replaceable<G, Signature>, G, Signature>(_original: F, _replacement: G) {
    const {
        assert!(
            size_of::<F>() + size_of::<G>() == 0,
            "name the functions themselves: not pointers, nor closures that capture"
        )
    };
    let (original, replacement) = F::functions();
    engine::redirect(original, 2, replacement);
}

macro_rules! arities {
    () => { arities!(@one); };
    ($first:ident $($rest:ident)*) => {
        arities!(@one $first $($rest)*);
        arities!($($rest)*);
    };
    (@one $($part:ident)*) => {
        #[allow(non_snake_case, clippy::too_many_arguments)]
        impl<F: FnOnce($($part),*) -> R, G: FnOnce($($part),*) -> R, R, $($part),*> Replaceable<G, fn($($part),*) -> R> for F {
            fn functions() -> (*const (), *const ()) {
                fn through<F: FnOnce($($part),*) -> R, R, $($part),*>(function: F, $($part: $part),*) -> R {
                    function($($part),*)
                }
                fn instead<G: FnOnce($($part),*) -> R, R, $($part),*>($($part: $part),*) -> R {
                    // `stub` has been given a value of this type, which has no bytes.
                    let function = unsafe { MaybeUninit::<G>::zeroed().assume_init() };
                    function($($part),*)
                }
                (through::<F, R, $($part),*> as *const (), instead::<G, R, $($part),*> as *const ())
            }
        }
    };
}

arities!(A B C D E H I J K L M N);
