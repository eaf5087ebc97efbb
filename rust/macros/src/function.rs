//! Turns a function into a test.

use crate::syntax::{attributes, code, find, inside, is_punct, is_word, list, split_at_commas, text};
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// What becomes of a test's result.
pub enum Outcome {
    /// An `Err` fails the test.
    Judged,
    Printed,
    Dropped,
}

pub struct Function {
    pub attributes: Vec<Vec<TokenTree>>,
    pub signature: Vec<TokenTree>,
    pub name_at: usize,
    pub body: TokenTree,
}

impl Function {
    pub fn parse(item: TokenStream) -> Result<Self, &'static str> {
        let tokens = list(item);
        let (attributes, rest) = attributes(&tokens);
        match (rest.iter().position(|t| is_word(t, "fn")), rest.split_last()) {
            (Some(keyword), Some((body, signature))) if inside(body, Delimiter::Brace).is_some() => Ok(Self {
                attributes: attributes.into_iter().map(<[_]>::to_vec).collect(),
                signature: signature.to_vec(),
                name_at: keyword + 1,
                body: body.clone(),
            }),
            _ => Err("this attribute belongs on a function"),
        }
    }

    fn into_tokens(self) -> TokenStream {
        self.attributes.into_iter().flatten().chain(self.signature).chain([self.body]).collect()
    }

    pub fn with_body(mut self, statements: TokenStream) -> TokenStream {
        let mut body = Group::new(Delimiter::Brace, statements);
        body.set_span(self.body.span());
        self.body = body.into();
        self.into_tokens()
    }

    fn is_async(&self) -> bool {
        self.signature[..self.name_at].iter().any(|t| is_word(t, "async"))
    }

    pub fn starting_with(self, statement: &str) -> TokenStream {
        let statements = code(statement).into_iter().chain([self.body.clone()]).collect();
        self.with_body(statements)
    }

    pub fn between(self, first: &str, last: &str) -> TokenStream {
        let statements = code(&format!("{first} let _ =")).into_iter().chain([self.body.clone()]);
        self.with_body(statements.chain(code(&format!("; {last}"))).collect())
    }

    /// Cupel knows this cover by its label, and fails a test that cannot satisfy it.
    pub fn allowing_a_panic(self) -> TokenStream {
        let mut body = TokenStream::from(self.body.clone());
        if self.is_async() {
            body = call("cupel::block_on", code("async").into_iter().chain(body).collect());
        }
        let panics = call("cupel::harness::panics", code("\"\", ||").into_iter().chain(body).collect());
        self.with_body(call("cupel::cover", panics.into_iter().chain(code(", \"should_panic\"")).collect()))
    }

    /// Removes one of the attributes of `#[test]`, and returns the message that it has, quoted.
    fn take_attribute(&mut self, name: &str) -> Option<String> {
        let contents = |attribute: &[TokenTree]| list(inside(&attribute[1], Delimiter::Bracket).unwrap_or_default());
        let at = self.attributes.iter().position(|a| contents(a).first().is_some_and(|t| is_word(t, name)))?;
        let mut tokens = contents(&self.attributes.remove(at));
        if let Some(arguments) = tokens.last().and_then(|t| inside(t, Delimiter::Parenthesis)) {
            tokens = list(arguments);
        }
        Some(find(&tokens, '=').map_or("\"\"".into(), |equals| text(&tokens[equals + 1..])))
    }

    /// Adds an entry point, which Cupel knows by its symbol.
    pub fn into_test(mut self, outcome: Outcome) -> Result<TokenStream, &'static str> {
        let name = self.signature[self.name_at].to_string();
        let parameters =
            inside(&self.signature[self.name_at + 1], Delimiter::Parenthesis).ok_or("a test cannot be generic")?;
        let arguments: Result<Vec<_>, _> =
            split_at_commas(parameters).iter().map(|p| argument(p, "__parameter")).collect();
        let mut run = format!("{name}({})", arguments?.join(", "));
        if self.is_async() {
            run = format!("cupel::block_on({run})");
        }
        run = match outcome {
            Outcome::Judged => format!("cupel::harness::Outcome::judge({run})"),
            Outcome::Printed => format!("cupel::__print_result!({run})"),
            Outcome::Dropped => format!("let _ = {run}"),
        };
        // On a Kani harness, this attribute is meant for the same function as an ordinary test.
        if let (Some(expected), Outcome::Judged) = (self.take_attribute("should_panic"), outcome) {
            run = format!("cupel::harness::must_panic({expected}, || {{ {run}; }})");
        }
        let kind = if self.take_attribute("ignore").is_some() { "ignored" } else { "test" };
        let bare = name.trim_start_matches("r#");
        let entry = code(&format!(
            r#"#[unsafe(export_name = concat!("cupel {kind} ", module_path!(), "::{bare}"))]
            fn __cupel_{bare}() {{ {run}; cupel::harness::finish() }}
            #[cfg(cupel_replay = "{bare}")] include!(env!("CUPEL_REPLAY"));"#
        ));
        Ok(self.into_tokens().into_iter().chain(entry).collect())
    }
}

pub fn call(function: &str, arguments: TokenStream) -> TokenStream {
    code(function).into_iter().chain([Group::new(Delimiter::Parenthesis, arguments).into()]).collect()
}

/// Returns the expression that makes a parameter's value, and borrows it for a reference.
pub fn argument(parameter: &[TokenTree], maker: &str) -> Result<String, &'static str> {
    let (_, parameter) = attributes(parameter);
    let colon = find(parameter, ':').ok_or("a test cannot take `self`")?;
    let (pattern, kind) = (&parameter[..colon], &parameter[colon + 1..]);
    let borrowed = if is_punct(&kind[0], '&') { 1 + usize::from(is_word(&kind[1], "mut")) } else { 0 };
    let name = text(&pattern[usize::from(is_word(&pattern[0], "mut"))..]);
    Ok(format!("{} cupel::{maker}!({name:?}, {})", text(&kind[..borrowed]), text(&kind[borrowed..])))
}
