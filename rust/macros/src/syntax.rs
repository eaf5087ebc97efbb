//! The little parsing that the macros share.

use proc_macro::{Delimiter, Spacing, TokenStream, TokenTree};

pub fn code(source: &str) -> TokenStream {
    source.parse().expect("generated code has balanced delimiters")
}

pub fn text(tokens: &[TokenTree]) -> String {
    tokens.iter().cloned().collect::<TokenStream>().to_string()
}

pub fn is_punct(token: &TokenTree, c: char) -> bool {
    matches!(token, TokenTree::Punct(p) if p.as_char() == c)
}

pub fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(i) if i.to_string() == word)
}

/// Returns what is inside a group with this delimiter, even one that a macro passed as a fragment.
pub fn inside(token: &TokenTree, delimiter: Delimiter) -> Option<TokenStream> {
    match token {
        TokenTree::Group(g) if g.delimiter() == delimiter => Some(g.stream()),
        TokenTree::Group(g) if g.delimiter() == Delimiter::None => match &list(g.stream())[..] {
            [only] => inside(only, delimiter),
            _ => None,
        },
        _ => None,
    }
}

pub fn list(stream: TokenStream) -> Vec<TokenTree> {
    stream.into_iter().collect()
}

/// Finds the first `wanted` that is outside angle brackets, and is not part of `::` or `->`.
pub fn find(tokens: &[TokenTree], wanted: char) -> Option<usize> {
    let joins = |i: usize, c: char| matches!(&tokens[i], TokenTree::Punct(p) if p.as_char() == c && p.spacing() == Spacing::Joint);
    let mut depth = 0;
    for (i, token) in tokens.iter().enumerate() {
        let TokenTree::Punct(punct) = token else { continue };
        match punct.as_char() {
            '>' if i > 0 && joins(i - 1, '-') => {}
            ':' if i > 0 && joins(i - 1, ':')
                || joins(i, ':') && tokens.get(i + 1).is_some_and(|t| is_punct(t, ':')) => {}
            c if c == wanted && depth == 0 => return Some(i),
            '<' if depth == 0 && wanted == ',' && is_shift(tokens, i) => {}
            '<' => depth += 1,
            '>' if depth > 0 => depth -= 1,
            _ => {}
        }
    }
    None
}

/// Tells the `<<` of `A = 1 << 2` from that of `Vec<<T as U>::V>`.
fn is_shift(tokens: &[TokenTree], at: usize) -> bool {
    let doubled = is_punct(&tokens[at.saturating_sub(1)], '<') || tokens.get(at + 1).is_some_and(|t| is_punct(t, '<'));
    doubled && tokens[..at].iter().any(|t| is_punct(t, '='))
}

pub fn split_at_commas(stream: TokenStream) -> Vec<Vec<TokenTree>> {
    let tokens = list(stream);
    let (mut rest, mut parts) = (&tokens[..], Vec::new());
    while !rest.is_empty() {
        let end = find(rest, ',').unwrap_or(rest.len());
        parts.push(rest[..end].to_vec());
        rest = rest.get(end + 1..).unwrap_or_default();
    }
    parts
}

/// Splits off the attributes that an item, field or parameter starts with.
pub fn attributes(tokens: &[TokenTree]) -> (Vec<&[TokenTree]>, &[TokenTree]) {
    let found: Vec<_> = tokens.chunks(2).take_while(|pair| is_punct(&pair[0], '#')).collect();
    let rest = &tokens[2 * found.len()..];
    (found, rest)
}
