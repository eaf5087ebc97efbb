//! Wraps a function's body in its contract.

use crate::function::{argument, call, Function};
use crate::syntax::{code, find, inside, is_punct, is_word, list, split_at_commas, text};
use proc_macro::{Delimiter, Group, TokenStream, TokenTree};

/// The clauses of one function, each with its attribute's name. The first attribute takes them all.
struct Contract(Vec<(String, TokenStream)>);

impl Contract {
    fn take(kind: &str, arguments: TokenStream, function: &mut Function) -> Self {
        let mut clauses = vec![(kind.to_string(), arguments)];
        function.attributes.retain(|attribute| {
            let mut tokens = list(inside(&attribute[1], Delimiter::Bracket).unwrap_or_default());
            let arguments = tokens.last().and_then(|t| inside(t, Delimiter::Parenthesis));
            tokens.truncate(tokens.len() - usize::from(arguments.is_some()));
            let name = tokens.last().map(ToString::to_string).unwrap_or_default();
            let is_clause = ["requires", "ensures", "modifies", "recursion"].contains(&name.as_str());
            clauses.extend(is_clause.then(|| (name, arguments.unwrap_or_default())));
            !is_clause
        });
        Self(clauses)
    }

    fn of<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = TokenStream> + 'a {
        self.0.iter().filter(move |(name, _)| name == kind).map(|(_, arguments)| arguments.clone())
    }

    /// Returns the statements of a body that does with the contract whatever the running test asks.
    fn around(&self, function: &Function, name: &str, has_proof: bool) -> TokenStream {
        let recursion = self.of("recursion").next().is_some();
        let mut out = code(&format!(
            "let __call = cupel::contract::Call::start({name:?}, {recursion}, {has_proof}, cupel::contract::path_of(|| ()));"
        ));
        for condition in self.of("requires") {
            out.extend(clause("__call.requires", &condition, condition.clone()));
        }
        let mut olds = Vec::new();
        let ensures: Vec<_> = self.of("ensures").map(|e| (e.clone(), without_olds(e, &mut olds))).collect();
        for (i, old) in olds.into_iter().enumerate() {
            out.extend(code(&format!("let __old_{i} =")).into_iter().chain([old]).chain(code(";")));
        }
        let targets: Vec<_> = self.of("modifies").flat_map(split_at_commas).map(|t| text(&t)).collect();
        let places: String = targets.iter().map(|t| format!("&raw const *({t}), ")).collect();
        let each = |form: &str| (0..targets.len()).map(|i| form.replace('#', &i.to_string())).collect::<String>();
        let result = result_type(function).unwrap_or("_".into());
        out.extend(code(&format!(
            "let __places = ({places});
            let __any = if __call.is_replaced() {{ cupel::__any_if_symbolic!({result}) }} else {{ None }};
            let __result: {result} = if let Some(any) = __any {{ {} any }} else",
            each("cupel::__havoc!(__places.#);")
        )));
        // The postconditions see the arguments as they were given.
        let copies: String = parameters(function)
            .iter()
            .filter(|p| is_word(&p[0], "mut") && !is_word(&p[1], "self"))
            .map(|p| format!("let mut {0} = {0};", p[1]))
            .collect();
        let body = Group::new(Delimiter::Brace, code(&copies).into_iter().chain([function.body.clone()]).collect());
        let frame = code(&format!("&[{}], ||", each("cupel::contract::extent(__places.#),")));
        let run = call("__call.run", frame.into_iter().chain([body.into()]).collect());
        out.extend([TokenTree::from(Group::new(Delimiter::Brace, run))].into_iter().chain(code(";")));
        for (written, test) in ensures {
            let holds = call("cupel::contract::apply", code("&__result,").into_iter().chain(test).collect());
            out.extend(clause("__call.ensures", &written, holds));
        }
        out.extend(code("__result"));
        out
    }
}

/// Returns a statement that passes on a clause's value and text, and is where the clause was written.
fn clause(method: &str, written: &TokenStream, value: TokenStream) -> TokenStream {
    let mut statement =
        list(call(method, code(&format!("{:?},", written.to_string())).into_iter().chain(value).collect()));
    if let Some(first) = written.clone().into_iter().next() {
        statement.iter_mut().for_each(|token| token.set_span(token.span().located_at(first.span())));
    }
    statement.into_iter().chain(code(";")).collect()
}

/// Puts a variable in the place of each `old(...)`, and collects what is in the brackets.
fn without_olds(tokens: TokenStream, olds: &mut Vec<TokenTree>) -> TokenStream {
    let mut out: Vec<TokenTree> = Vec::new();
    for token in tokens {
        let TokenTree::Group(group) = &token else {
            out.push(token);
            continue;
        };
        let is_method = out.len() > 1 && is_punct(&out[out.len() - 2], '.');
        if group.delimiter() == Delimiter::Parenthesis && out.last().is_some_and(|t| is_word(t, "old")) && !is_method {
            out.pop();
            out.extend(code(&format!("__old_{}", olds.len())));
            olds.push(token);
        } else {
            let mut rebuilt = Group::new(group.delimiter(), without_olds(group.stream(), olds));
            rebuilt.set_span(group.span());
            out.push(rebuilt.into());
        }
    }
    out.into_iter().collect()
}

/// Returns where the parameters are in a signature. A generic bound may have brackets of its own.
fn parameters_at(function: &Function) -> usize {
    let after = function.name_at + 1;
    let generics = &function.signature[after + 1..];
    after + if is_punct(&function.signature[after], '<') { 2 + find(generics, '>').unwrap_or(0) } else { 0 }
}

fn parameters(function: &Function) -> Vec<Vec<TokenTree>> {
    split_at_commas(inside(&function.signature[parameters_at(function)], Delimiter::Parenthesis).unwrap_or_default())
}

/// Returns the result's type, unless it cannot be written in a body.
fn result_type(function: &Function) -> Option<String> {
    let rest = function.signature[parameters_at(function) + 1..].split(|t| is_word(t, "where")).next()?;
    let written = rest.get(2..).map_or("()".into(), text);
    (!mentions(code(&written), &["impl"]) && written != "!").then_some(written)
}

fn mentions(tokens: TokenStream, words: &[&str]) -> bool {
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => mentions(group.stream(), words),
        _ => words.iter().any(|word| is_word(&token, word)),
    })
}

/// Returns the arguments with which to prove a contract, unless the function is generic or a method.
fn any_arguments(function: &Function, contract: &Contract) -> Option<Vec<String>> {
    let clauses = contract.0.iter().flat_map(|(_, arguments)| arguments.clone());
    let whole = function.signature.iter().chain([&function.body]).cloned().chain(clauses).collect();
    if parameters_at(function) != function.name_at + 1 || mentions(whole, &["self", "Self", "impl", "async"]) {
        return None;
    }
    parameters(function).iter().map(|p| argument(p, "__argument").ok()).collect()
}

/// Returns a test of the contract. It has a copy of the function, as nothing tells how to name that.
fn proof(function: &Function, name: &str, body: TokenStream, arguments: &[String]) -> TokenStream {
    let mut copy = code("unsafe fn __checked");
    copy.extend(function.signature[function.name_at + 1..].iter().cloned());
    copy.extend([TokenTree::from(Group::new(Delimiter::Brace, body))]);
    copy.extend(code(&format!(
        r#"#[unsafe(export_name = concat!("cupel test ", module_path!(), "::{name}::contract"))]
        fn __contract() {{
            cupel::contract::prove({name:?});
            let _ = unsafe {{ __checked({}) }};
            cupel::harness::finish()
        }}"#,
        arguments.join(", ")
    )));
    TokenTree::from(Group::new(Delimiter::Brace, copy)).into()
}

pub fn expand(kind: &str, arguments: TokenStream, mut function: Function, with_proof: bool) -> TokenStream {
    let contract = Contract::take(kind, arguments, &mut function);
    let name = function.signature[function.name_at].to_string();
    let arguments = any_arguments(&function, &contract).filter(|_| with_proof);
    let body = contract.around(&function, &name, arguments.is_some());
    let proof = arguments.map(|arguments| proof(&function, &name, body.clone(), &arguments));
    function.attributes.push(list(code("#[allow(unused, clippy::all)]")));
    function.with_body(proof.into_iter().flatten().chain(body).collect())
}
