//! The attributes and derives that `cupel`, `kani`, `crucible` and `crux` export.
//!
//! They read only as much of an item as they need, and leave its tokens as they were, so that the
//! compiler's messages and Cupel's reports point at what the user wrote.

mod contract;
mod derive;
mod function;
mod syntax;

use derive::Flavour;
use function::{Function, Outcome};
use proc_macro::TokenStream;
use syntax::{code, split_at_commas, text};

fn or_compile_error(expansion: Result<TokenStream, &str>) -> TokenStream {
    expansion.unwrap_or_else(|message| code(&format!("compile_error!({message:?});")))
}

/// Marks a symbolic test. It is verified for every value of its parameters.
#[proc_macro_attribute]
pub fn test(_: TokenStream, item: TokenStream) -> TokenStream {
    or_compile_error(Function::parse(item).and_then(|f| f.into_test(Outcome::Judged)))
}

/// Marks a symbolic test, whose result is printed.
#[proc_macro_attribute]
pub fn crux_test(_: TokenStream, item: TokenStream) -> TokenStream {
    or_compile_error(Function::parse(item).and_then(|f| f.into_test(Outcome::Printed)))
}

/// Marks a proof harness.
#[proc_macro_attribute]
pub fn proof(_: TokenStream, item: TokenStream) -> TokenStream {
    or_compile_error(Function::parse(item).and_then(|f| f.into_test(Outcome::Dropped)))
}

/// Expects some input to make a harness panic, and none to make it fail in another way.
#[proc_macro_attribute]
pub fn should_panic(_: TokenStream, item: TokenStream) -> TokenStream {
    or_compile_error(Function::parse(item).map(Function::allowing_a_panic))
}

/// Makes a test call the second function wherever it would call the first.
#[proc_macro_attribute]
pub fn stub(arguments: TokenStream, item: TokenStream) -> TokenStream {
    with_stub(arguments, item, |original, replacement| format!("cupel::stub({original}, {replacement});"))
}

/// Makes a harness call the second function wherever it would call the first. Either may be unsafe
/// or foreign, and so their signatures cannot be compared.
#[proc_macro_attribute]
pub fn kani_stub(arguments: TokenStream, item: TokenStream) -> TokenStream {
    with_stub(arguments, item, |original, replacement| {
        format!("cupel::engine::redirect({original} as *const (), 0, {replacement} as *const ());")
    })
}

fn with_stub(arguments: TokenStream, item: TokenStream, statement: fn(String, String) -> String) -> TokenStream {
    or_compile_error(Function::parse(item).and_then(|f| match &split_at_commas(arguments)[..] {
        [original, replacement] => Ok(f.starting_with(&statement(text(original), text(replacement)))),
        _ => Err("`stub` takes a function and its replacement"),
    }))
}

macro_rules! clauses {
    ($($(#[$doc:meta])* $name:ident: $kind:literal, $with_proof:literal;)*) => {$(
        $(#[$doc])*
        #[proc_macro_attribute]
        pub fn $name(arguments: TokenStream, item: TokenStream) -> TokenStream {
            or_compile_error(Function::parse(item).map(|f| contract::expand($kind, arguments, f, $with_proof)))
        }
    )*};
}

clauses! {
    /// A condition that every call must meet. A plain function with a contract is a test of its own.
    requires: "requires", true;
    /// A closure that must accept a reference to the result. In it, `old(e)` is what `e` was on entry.
    ensures: "ensures", true;
    /// References or pointers to all that a call may change.
    modifies: "modifies", true;
    /// A condition that every call must meet.
    kani_requires: "requires", false;
    /// A closure that must accept a reference to the result.
    kani_ensures: "ensures", false;
    /// References or pointers to all that a call may change.
    kani_modifies: "modifies", false;
    /// Has the proof of a function take its contract for its calls of itself.
    recursion: "recursion", false;
}

/// Returns the last two segments of a path, quoted, without any generic arguments.
fn scope_and_name(path: TokenStream) -> String {
    let (mut depth, mut words) = (0, vec![String::new(), String::new()]);
    for token in path {
        depth += i32::from(syntax::is_punct(&token, '<')) - i32::from(syntax::is_punct(&token, '>'));
        let word = token.to_string();
        if depth == 0 && matches!(token, proc_macro::TokenTree::Ident(_)) {
            words.push(if ["crate", "self", "super"].contains(&word.as_str()) { String::new() } else { word });
        }
    }
    format!("{:?}, {:?}", words[words.len() - 2], words[words.len() - 1])
}

/// Marks a test that proves a function's contract, for the calls that it makes and that meet the preconditions.
#[proc_macro_attribute]
pub fn proof_for_contract(path: TokenStream, item: TokenStream) -> TokenStream {
    let first = format!("cupel::contract::enforce({});", scope_and_name(path));
    let wrapped = Function::parse(item).map(|f| f.between(&first, "cupel::contract::require_called();"));
    or_compile_error(wrapped.and_then(Function::parse).and_then(|f| f.into_test(Outcome::Dropped)))
}

/// Makes a test take a function's contract for the function.
#[proc_macro_attribute]
pub fn stub_verified(path: TokenStream, item: TokenStream) -> TokenStream {
    let first = format!("cupel::contract::replace({});", scope_and_name(path));
    or_compile_error(Function::parse(item).map(|f| f.starting_with(&first)))
}

/// Has no effect: Cupel needs no such hint.
#[proc_macro_attribute]
pub fn unneeded(_: TokenStream, item: TokenStream) -> TokenStream {
    item
}

/// Derives a value that may be any variant, with symbolic fields.
#[proc_macro_derive(Symbolic)]
pub fn derive_symbolic(item: TokenStream) -> TokenStream {
    or_compile_error(derive::expand(item, Flavour::Cupel))
}

/// Derives a value that may be any variant, with symbolic fields.
#[proc_macro_derive(CrucibleSymbolic)]
pub fn derive_crucible_symbolic(item: TokenStream) -> TokenStream {
    or_compile_error(derive::expand(item, Flavour::Crucible))
}
