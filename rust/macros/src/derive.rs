//! Derives symbolic values for structs and enums.

use crate::syntax::{attributes, code, find, inside, is_punct, is_word, list, split_at_commas, text};
use proc_macro::{Delimiter, TokenStream, TokenTree};

/// Which of the two traits to implement.
#[derive(Clone, Copy)]
pub enum Flavour {
    Cupel,
    Crucible,
}

/// A variant of an enum, or a whole struct.
struct Variant {
    path: String,
    name: String,
    fields: Vec<String>,
    named: bool,
}

impl Variant {
    fn new(path: String, name: &TokenTree, body: Option<&TokenTree>) -> Self {
        let (named, fields) = match body.map(|b| (inside(b, Delimiter::Brace), inside(b, Delimiter::Parenthesis))) {
            Some((Some(fields), _)) => (true, split_at_commas(fields)),
            Some((_, Some(fields))) => (false, split_at_commas(fields)),
            _ => (false, Vec::new()),
        };
        let field = |(i, field): (usize, &Vec<_>)| match find(field, ':') {
            Some(colon) if named => field[colon - 1].to_string(),
            _ => i.to_string(),
        };
        Self { path, name: name.to_string(), fields: fields.iter().enumerate().map(field).collect(), named }
    }

    fn each_field(&self, write: impl Fn(usize, &str) -> String) -> String {
        self.fields.iter().enumerate().map(|(i, field)| write(i, field)).collect()
    }

    fn construct(&self, make: &str) -> String {
        format!("{} {{ {} }}", self.path, self.each_field(|_, field| format!("{field}: {make},")))
    }

    /// A match arm that writes the variant as a derived `Debug` would.
    fn show(&self, path: &str) -> String {
        let pattern = self.each_field(|i, field| format!("{field}: ref field{i},"));
        let fields = self.each_field(|i, field| {
            let label = if self.named { format!("{field:?},") } else { String::new() };
            format!(".field({label} &cupel::show::With(field{i}, {path}::__show))")
        });
        let shape = if self.named { "debug_struct" } else { "debug_tuple" };
        format!("{} {{ {pattern} }} => f.{shape}({:?}){fields}.finish(),", self.path, self.name)
    }
}

/// Returns the parameters as an `impl` declares them, and as the type takes them.
fn generics(parameters: &[TokenTree], bound: &str) -> (String, String) {
    let (mut declared, mut passed) = (String::new(), String::new());
    for parameter in split_at_commas(parameters.iter().cloned().collect()) {
        let (_, parameter) = attributes(&parameter);
        let parameter = &parameter[..find(parameter, '=').unwrap_or(parameter.len())];
        let (name, extra) = match parameter {
            [first, ..] if is_punct(first, '\'') => (text(&parameter[..2]), String::new()),
            [first, name, ..] if is_word(first, "const") => (name.to_string(), String::new()),
            [name] => (name.to_string(), format!(": {bound}")),
            _ => (parameter[0].to_string(), format!("+ {bound}")),
        };
        declared += &format!("{} {extra},", text(parameter));
        passed += &format!("{name},");
    }
    (declared, passed)
}

pub fn expand(item: TokenStream, flavour: Flavour) -> Result<TokenStream, &'static str> {
    let tokens = list(item);
    let keyword = tokens.iter().position(|t| is_word(t, "struct") || is_word(t, "enum"));
    let keyword = keyword.ok_or("only a struct or an enum can derive this")?;
    let (name, mut rest) = (&tokens[keyword + 1], &tokens[keyword + 2..]);
    let mut parameters = &rest[..0];
    if is_punct(&rest[0], '<') {
        let end = 1 + find(&rest[1..], '>').ok_or("the generic parameters do not end")?;
        (parameters, rest) = (&rest[1..end], &rest[end + 1..]);
    }
    let (last, before) = rest.split_last().ok_or("the type has no body")?;
    let clause = before.iter().position(|t| is_word(t, "where")).map_or(String::new(), |at| text(&before[at..]));
    let variants = if is_word(&tokens[keyword], "enum") {
        let variants = split_at_commas(inside(last, Delimiter::Brace).unwrap_or_default());
        variants
            .iter()
            .map(|v| attributes(v).1)
            .map(|v| Variant::new(format!("{name}::{}", v[0]), &v[0], v.get(1)))
            .collect()
    } else {
        vec![Variant::new(name.to_string(), name, Some(if is_punct(last, ';') { &rest[0] } else { last }))]
    };

    let (path, make) = match flavour {
        Flavour::Cupel => ("cupel::Symbolic", "cupel::Symbolic::any()"),
        Flavour::Crucible => ("crucible::Symbolic", "crucible::Symbolic::symbolic(name)"),
    };
    let value = match variants.split_last() {
        None => "cupel::reject()".into(),
        Some((only, [])) => only.construct(make),
        Some((last, others)) => {
            let arms: String =
                others.iter().enumerate().map(|(i, v)| format!("{i} => {},", v.construct(make))).collect();
            format!("match cupel::harness::variant({}) {{ {arms} _ => {} }}", variants.len(), last.construct(make))
        }
    };
    let method = match flavour {
        Flavour::Cupel => format!("fn any() -> Self {{ {value} }}"),
        Flavour::Crucible => format!(
            "fn symbolic(name: &str) -> Self {{ cupel::show::input(name, || {value}, <Self as {path}>::__show) }}"
        ),
    };
    let arms: String = variants.iter().map(|v| v.show(path)).collect();
    let (declared, passed) = generics(parameters, path);
    // The fields of a packed struct cannot be borrowed.
    let packed = attributes(&tokens).0.iter().any(|a| text(a).contains("repr") && text(a).contains("packed"));
    let structure = if packed { "Err(cupel::show::Error)".into() } else { format!("match *self {{ {arms} }}") };
    Ok(code(&format!(
        "impl<{declared}> {path} for {name}<{passed}> {clause} {{
            {method}
            fn __show(&self, f: &mut cupel::show::Formatter<'_>) -> cupel::show::Result {{
                if let Some(debug) = cupel::__debug_of!(Self) {{
                    return debug(self, f);
                }}
                {structure}
            }}
        }}"
    )))
}
