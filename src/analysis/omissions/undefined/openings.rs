//! What may give a file's module or its types names that stand nowhere in them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::marks::has_any;
use super::words::{macro_arguments, quoted_name};
use crate::base::{DefinitionKind, Name, Traits};
use crate::syntax::language::UndefinedRules;
use crate::syntax::token::{Kind, Tokens};
use crate::syntax::{Parsed, Shape};

#[derive(Default)]
pub struct Openings {
    /// A macro is called where it may define anything in the module.
    pub calls_macros: bool,
    /// The indices of the types that may have more members.
    pub types: FxHashSet<u32>,
    /// The names that such macros are given, and those of the types in whose blocks one is called.
    pub given_to_macros: FxHashSet<Name>,
    /// For each call of the setter: the name of the member if it is spelled out, and else that of its owner.
    pub patched: Vec<Name>,
}

impl Openings {
    pub fn of(parsed: &Parsed, rules: &UndefinedRules) -> Self {
        let types = (0..parsed.definitions.len()).filter(|&index| is_open_type(parsed, index, rules));
        let mut openings = Self { types: types.map(|index| index as u32).collect(), ..Self::default() };
        if !rules.plain_macros.is_empty() {
            openings.add_macros(parsed, rules);
        }
        let tokens = &parsed.tokens;
        let is_setter =
            |&at: &usize| tokens.kind(at + 1) == Kind::OpenParen && Some(Name::of(tokens.text(at))) == rules.setter;
        for call in (0..tokens.len()).filter(is_setter) {
            let mut arguments = tokens.split_at_commas(tokens.inside(call + 1));
            if let (Some(owner), Some(member)) = (arguments.next(), arguments.next()) {
                let spelled = if member.len() == 1 { quoted_name(tokens.text(member.start)) } else { None };
                openings.patched.push(Name::of(spelled.unwrap_or(tokens.text(owner.end - 1))));
            }
        }
        openings
    }

    fn add_macros(&mut self, parsed: &Parsed, rules: &UndefinedRules) {
        let (tokens, definitions) = (&parsed.tokens, parsed.definitions.iter().zip(&parsed.shapes));
        let starts: FxHashMap<usize, _> =
            definitions.map(|(it, shape)| (shape.whole.start, (it, shape.whole.end))).collect();
        let (mut at, mut block) = (0, None);
        while at < tokens.len() {
            let arguments = macro_arguments(tokens, at);
            let mut next = arguments.end.max(at + 1);
            match starts.get(&at) {
                Some(&(it, end)) if matches!(it.kind, DefinitionKind::Class | DefinitionKind::Extension) => {
                    block = Some((Name::of(&it.name), end));
                }
                Some(&(it, end)) if matches!(it.kind, DefinitionKind::Function | DefinitionKind::Variable) => {
                    next = next.max(end);
                }
                _ => {}
            }
            let is_call = tokens.kind(at) == Kind::Name && arguments.end > 0;
            if is_call && !rules.plain_macros.contains(&Name::of(tokens.text(at))) {
                match block.filter(|&(_, end)| at < end) {
                    Some((name, _)) => _ = self.given_to_macros.insert(name),
                    None => self.calls_macros |= tokens.text(at) != "macro_rules",
                }
                self.given_to_macros.extend(arguments.clone().map(|at| Name::of(tokens.text(at))));
            }
            // Even a plain macro may hold a block of members, as `bitflags!` does.
            let extended = arguments.filter(|&at| is_call && tokens.text(at - 1) == "impl");
            self.given_to_macros.extend(extended.map(|at| Name::of(tokens.text(at))));
            at = next;
        }
    }
}

fn is_open_type(parsed: &Parsed, index: usize, rules: &UndefinedRules) -> bool {
    let (tokens, definition, shape) = (&parsed.tokens, &parsed.definitions[index], &parsed.shapes[index]);
    let has_members = parsed.definitions.get(index + 1).is_some_and(|next| next.parent == Some(index as u32));
    let braces = match definition.kind {
        DefinitionKind::Class if shape.body.is_empty() && parsed.language.grammar().syntax.preprocessor => return true,
        DefinitionKind::Class => shape.body.start,
        DefinitionKind::Type | DefinitionKind::Variable
            if has_members && !definition.traits.has(Traits::ENUM_MEMBER) =>
        {
            match sole_braces(tokens, shape) {
                Some(braces) => braces,
                None => return true,
            }
        }
        _ => return false,
    };
    let text = &tokens.text[definition.span.start_byte as usize..definition.span.end_byte as usize];
    let has_preprocessor = parsed.language.grammar().syntax.preprocessor;
    // A spread, an index signature, a computed key, or a macro that stands for members.
    let stands_for_members = |at: usize| match tokens.kind(at) {
        Kind::Ellipsis => definition.kind == DefinitionKind::Variable,
        Kind::OpenSquare => matches!(tokens.kind(at + 2), Kind::Colon) || tokens.text(at + 2) == "in",
        Kind::Name => has_preprocessor && tokens.starts_line(at) && !tokens.text(at).contains(char::is_lowercase),
        _ => false,
    };
    definition.traits.has(Traits::PARTIAL)
        || has_any(text, &rules.opening_type_texts)
        || has_unknown_attribute(tokens, shape, rules)
        || (tokens.kind(braces) == Kind::OpenBrace && tokens.top_level(tokens.inside(braces)).any(stands_for_members))
}

/// The braces of an object type or an object literal, if at most one wrapper such as `Readonly<...>` or `freeze(...)`
/// stands around them.
fn sole_braces(tokens: &Tokens, shape: &Shape) -> Option<usize> {
    let whole = if shape.body.is_empty() { shape.declared_type.clone() } else { shape.body.clone() };
    let open = whole.clone().find(|&at| tokens.kind(at) == Kind::OpenBrace)?;
    let is_wrapped = (whole.start..open).take(3).any(|at| matches!(tokens.text(at), "Readonly" | "freeze"));
    let is_end = |at| matches!(tokens.text(at), ")" | "," | ">" | ";" | "as" | "const");
    ((open == whole.start || is_wrapped) && (tokens.after(open)..whole.end).all(is_end)).then_some(open)
}

/// Whether a decorator, an attribute or a derive may add members. Their arguments do not count, but those of `derive`.
fn has_unknown_attribute(tokens: &Tokens, shape: &Shape, rules: &UndefinedRules) -> bool {
    let last_name = |mut at: usize| {
        while matches!(tokens.kind(at + 1), Kind::Dot | Kind::Scope) {
            at += 2;
        }
        Name::of(tokens.text(at))
    };
    let starts = (shape.whole.start..shape.name.start).flat_map(|at| match tokens.kind(at) {
        Kind::At => vec![at + 1],
        Kind::Hash => vec![at + 2],
        Kind::Name if tokens.text(at) == "derive" && tokens.kind(at + 1) == Kind::OpenParen => {
            tokens.split_at_commas(tokens.inside(at + 1)).map(|part| part.start).collect()
        }
        _ => Vec::new(),
    });
    let is_plain = |name: Name| rules.plain_attributes.contains(&name) || rules.plain_types.contains(&name);
    !rules.plain_attributes.is_empty() && !starts.map(last_name).all(is_plain)
}
