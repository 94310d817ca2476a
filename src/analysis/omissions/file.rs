//! What the graph does not keep of a file: its signatures, and the arguments of its calls.

use rustc_hash::FxHashMap;

use super::header::{Argument, Call, Header};
use super::hooks::OmissionHooks;
use super::languages::hooks_of;
use super::written::{expression, last_name, sources, type_name, type_parts};
use crate::analysis::footprint::pairing::chains;
use crate::analysis::guide::Signatures;
use crate::base::{Binding, DefinitionKind, Expression, Facts, Name, NodeId, Usage};
use crate::syntax::language::{Grammar, Language};
use crate::syntax::token::{Kind, Tokens};
use crate::syntax::{self, Parsed};

pub struct File {
    pub grammar: &'static Grammar,
    pub hooks: &'static dyn OmissionHooks,
    pub text: String,
    /// One for each definition.
    pub headers: Vec<Header>,
    /// Sorted by line.
    calls: Vec<Call>,
    /// How often each name is given a meaning that is no definition: by an import, by an assignment to a field, or as
    /// the argument of a macro outside all functions.
    pub unseen: FxHashMap<Name, usize>,
    /// Each name that is referred to, with its line. Sorted.
    references: Vec<(u32, Name)>,
}

impl File {
    pub fn read(path: &str, text: String) -> Option<Self> {
        let language = Language::of_file(path, &text)?;
        let (parsed, hooks) = (syntax::parse(language, &text).ok()?, hooks_of(language));
        let signatures = Signatures::of(&parsed);
        let header = |(index, chain)| Header {
            chain,
            signature: signatures.spell(index).replace('\n', " "),
            qualifiers: hooks.parameter_qualifiers(&parsed, &parsed.shapes[index]),
            keywords: hooks.parameter_keywords(&parsed.tokens, &parsed.shapes[index]),
            // The facts tell these.
            types: Vec::new(),
            type_parts: Vec::new(),
            result: None,
            result_parts: Vec::new(),
            arity: 0..0,
        };
        let mut headers: Vec<_> = chains(&parsed.definitions).into_iter().enumerate().map(header).collect();
        let special_calls = special_calls(&parsed.tokens, hooks);
        let mut unseen_names = macro_arguments(&parsed);

        let facts = syntax::facts(parsed);
        for (header, signature) in headers.iter_mut().zip(&facts.signatures) {
            let parameters = signature.parameters.of(&facts.parameters);
            let required = parameters.iter().filter(|it| !it.optional && !it.variadic).count();
            let too_many = if parameters.iter().any(|it| it.variadic) { usize::MAX } else { parameters.len() + 1 };
            header.arity = required..too_many;
            header.types = parameters.iter().map(|parameter| type_name(&facts, parameter.declared)).collect();
            header.result = type_name(&facts, signature.declared);
            header.type_parts = parameters.iter().map(|parameter| type_parts(&facts, parameter.declared)).collect();
            header.result_parts = type_parts(&facts, signature.declared);
        }
        unseen_names.extend(facts.fields.iter().map(|field| field.name));
        unseen_names.extend(facts.imports.iter().filter_map(|import| match &import.binding {
            Binding::Member { alias, .. } | Binding::Module { alias: Some(alias) } => Some(Name::of(alias)),
            Binding::Module { alias: None } => import.module.split('.').next().map(Name::of),
            Binding::File | Binding::Everything => None,
        }));
        let mut unseen = FxHashMap::default();
        unseen_names.into_iter().for_each(|name| *unseen.entry(name).or_default() += 1);
        let named = facts.nodes.iter().filter_map(|node| Some((node.line, *{ node.expression }.name_mut()?)));
        let mut references: Vec<_> = named.collect();
        references.sort_unstable();
        Some(Self {
            grammar: language.grammar(),
            hooks,
            headers,
            calls: calls(&facts, &special_calls),
            unseen,
            references,
            text,
        })
    }

    pub fn calls_on(&self, line: u32) -> impl Iterator<Item = &Call> {
        self.calls[self.calls.partition_point(|call| call.line < line)..]
            .iter()
            .take_while(move |call| call.line == line)
    }

    pub fn refers_to(&self, line: u32, name: &str) -> bool {
        self.references.binary_search(&(line, Name::of(name))).is_ok()
    }
}

/// The names in `name!(...)` and `NAME(...)` outside all functions, as such a macro may define them.
fn macro_arguments(parsed: &Parsed) -> Vec<Name> {
    let tokens = &parsed.tokens;
    let functions = parsed.definitions.iter().zip(&parsed.shapes).filter(|(it, _)| it.kind == DefinitionKind::Function);
    let ends: FxHashMap<usize, usize> = functions.map(|(_, shape)| (shape.whole.start, shape.whole.end)).collect();
    let (mut names, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let is_capitals = tokens.kind(at) == Kind::Name && !tokens.text(at).contains(char::is_lowercase);
        let is_macro = tokens.kind(at + 1).is_opener()
            && (tokens.kind(at) == Kind::Bang || (is_capitals && parsed.language.grammar().syntax.preprocessor));
        if let Some(&end) = ends.get(&at) {
            at = end.max(at + 1);
        } else if is_macro {
            names.extend(
                tokens.inside(at + 1).filter(|&it| tokens.kind(it) == Kind::Name).map(|it| Name::of(tokens.text(it))),
            );
            at = tokens.after(at + 1);
        } else {
            at += 1;
        }
    }
    names
}

/// Each `name(...)` that spreads an argument or passes one by name. Only the tokens tell that.
fn special_calls(tokens: &Tokens, hooks: &dyn OmissionHooks) -> Vec<Call> {
    let mut calls = Vec::new();
    for open in (1..tokens.len()).filter(|&at| tokens.kind(at) == Kind::OpenParen) {
        let (name, arguments) = (open - 1, tokens.inside(open));
        let is_spread = tokens.top_level(arguments.clone()).any(|at| tokens.kind(at) == Kind::Ellipsis)
            || hooks.may_spread(tokens, arguments.clone());
        let keywords: Vec<_> = tokens
            .split_at_commas(arguments)
            .filter(|argument| hooks.is_keyword_argument(tokens, argument.start))
            .map(|argument| tokens.text(argument.start).to_owned())
            .collect();
        if is_spread || !keywords.is_empty() {
            let callee = Some(Name::of(tokens.text(name)));
            calls.push(Call { line: tokens.line(name), callee, arguments: Vec::new(), keywords, is_spread });
        }
    }
    calls
}

fn calls(facts: &Facts, special_calls: &[Call]) -> Vec<Call> {
    let variables = variable_types(facts);
    let mut calls = Vec::new();
    for node in facts.nodes.iter() {
        let (Expression::Call(callee, arguments) | Expression::New(callee, arguments)) = node.expression else {
            continue;
        };
        let callee = last_name(facts, callee);
        let arguments = arguments.of(&facts.operands).iter().map(|&it| argument(facts, &variables, it)).collect();
        let mut call = Call { line: node.line, callee, arguments, keywords: Vec::new(), is_spread: false };
        // Calls of one name on one line cannot be told apart, so each takes what is special about any of them.
        let from_line = &special_calls[special_calls.partition_point(|special| special.line < node.line)..];
        for special in from_line.iter().take_while(|special| special.line == node.line) {
            if callee.is_none() || special.callee == callee {
                call.keywords.extend_from_slice(&special.keywords);
                call.is_spread |= special.is_spread;
            }
        }
        calls.push(call);
    }
    calls.sort_by_key(|call| call.line);
    calls
}

/// The written type of each field and constant. It is unknown if two of the same name have different types.
fn variable_types(facts: &Facts) -> FxHashMap<Name, NodeId> {
    let mut types = FxHashMap::default();
    for (definition, signature) in facts.definitions.iter().zip(&facts.signatures) {
        if definition.kind == DefinitionKind::Variable {
            let known = types.entry(Name::of(&definition.name)).or_insert(signature.declared);
            let spelling = |node| (type_name(facts, node), type_parts(facts, node));
            if spelling(*known) != spelling(signature.declared) {
                *known = NodeId::UNKNOWN;
            }
        }
    }
    types
}

fn argument(facts: &Facts, variables: &FxHashMap<Name, NodeId>, node: NodeId) -> Argument {
    let (written, result_of) = match expression(facts, node) {
        Expression::Instance(class) | Expression::New(class, _) => (class, None),
        Expression::Name(name, Usage::Value) => (variables.get(&name).copied().unwrap_or_default(), None),
        Expression::Call(callee, _) => (NodeId::UNKNOWN, last_name(facts, callee)),
        _ => (NodeId::UNKNOWN, None),
    };
    let plain_type = match expression(facts, node) {
        Expression::Literal(name) => Some(name),
        _ => type_name(facts, written),
    };
    Argument { plain_type, type_parts: type_parts(facts, written), sources: sources(facts, node), result_of }
}
