//! A declaration as code that parses, and the scopes that must stand around it.

use super::hooks::Block;
use super::item::Item;
use super::signature::Signatures;
use crate::base::{DefinitionKind, Traits, Visibility};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stub {
    /// The classes and other scopes around the declaration, outermost first.
    pub around: Vec<Part>,
    pub own: Part,
}

/// A declaration, or one of the scopes around it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Part {
    /// The index of its definition, which tells apart the scopes of a file that are spelled alike. It is `None` for a
    /// re-export, and for a scope that only the stub has.
    pub definition: Option<usize>,
    /// The label of its section, such as `public:`, in a language that has sections.
    pub label: Option<&'static str>,
    pub is_enum_member: bool,
    /// It is a class that both sides of the change have.
    pub is_existing: bool,
    /// The whole stub or, if it has members, the text before them.
    pub text: String,
    /// The text after its members, if it can have any.
    pub closing: Option<String>,
}

impl Stub {
    pub fn of<'p>(signatures: &Signatures<'p>, item: Item<'p>) -> Self {
        let parents = std::iter::successors(item.parent(), |inner| inner.parent());
        let with_block = |parent| [Some(scope(signatures, parent)), receiver_block(signatures, parent)];
        let mut around: Vec<_> = parents.flat_map(with_block).flatten().collect();
        around.reverse();
        around.extend(receiver_block(signatures, item));
        let mut own = if has_members(signatures, item) { scope(signatures, item) } else { member(signatures, item) };
        if own.is_enum_member {
            let parent_signature = item.parent().map(|parent| signatures.spell(parent.index));
            if let Some(Block { start, end }) = signatures.hooks.enum_around(parent_signature.as_deref()) {
                around.push(Part { label: own.label.take(), text: start, closing: Some(end), ..Part::default() });
            }
        }
        Self { around, own }
    }

    pub fn of_statement(text: String) -> Self {
        Self { around: Vec::new(), own: Part { text, ..Part::default() } }
    }
}

fn receiver_block<'p>(signatures: &Signatures<'p>, item: Item<'p>) -> Option<Part> {
    let text = signatures.receiver(item)? + &item.rules().block_start;
    Some(Part { text, closing: Some(item.rules().block_end.clone()), ..Part::default() })
}

fn has_members(signatures: &Signatures, item: Item) -> bool {
    match item.kind() {
        DefinitionKind::Class | DefinitionKind::Type => item.has_body(),
        DefinitionKind::Variable => {
            let next = item.parsed.definitions.get(item.index + 1);
            signatures.hooks.is_object(item) && next.is_some_and(|next| next.parent == Some(item.index as u32))
        }
        _ => false,
    }
}

fn scope<'p>(signatures: &Signatures<'p>, item: Item<'p>) -> Part {
    let rules = item.rules();
    let (header, trailer) = signatures.around_members(item);
    let (start, end) = (&rules.block_start, &rules.block_end);
    let block = signatures.hooks.block(item).unwrap_or_else(|| match item.kind() {
        DefinitionKind::Type => Block { start: format!(" ={start}"), end: format!("{end}{}", rules.end) },
        DefinitionKind::Class => Block { start: start.clone(), end: format!("{end}{trailer}{}", rules.class_end) },
        _ => Block { start: start.clone(), end: end.clone() },
    });
    part(item, header + &block.start, Some(block.end))
}

fn member<'p>(signatures: &Signatures<'p>, item: Item<'p>) -> Part {
    let signature = with_static_prefix(item, signatures.wrapped(item));
    let text = signatures.hooks.stub(item, &signature).unwrap_or_else(|| plain_stub(item, signature));
    part(item, text, None)
}

/// A method of Ruby's `class << self` is shown without that block, so its stub must say `def self.name`. One of
/// `class << Item` says `def Item.name`.
fn with_static_prefix(item: Item, signature: String) -> String {
    let (tokens, name) = (&item.parsed.tokens, item.parsed.shapes[item.index].name.start);
    let is_static_method = item.kind() == DefinitionKind::Function && item.has(Traits::STATIC);
    match &item.rules().static_name_prefix {
        Some(prefix) if is_static_method && !tokens.touches_previous(name) => {
            let keyword = format!("{} ", tokens.text(name.wrapping_sub(1)));
            let owner = item.parsed.shapes[item.index].receiver.clone();
            let prefix = if owner.is_empty() { prefix.clone() } else { format!("{}.", tokens.text(owner.end - 1)) };
            signature.replacen(&keyword, &format!("{keyword}{prefix}"), 1)
        }
        _ => signature,
    }
}

fn plain_stub(item: Item, signature: String) -> String {
    let rules = item.rules();
    match item.kind() {
        DefinitionKind::Macro => signature,
        _ if item.has(Traits::ENUM_MEMBER) => {
            format!("{}{signature}{}", rules.enum_member_start, rules.enum_member_end)
        }
        DefinitionKind::Function if item.has_body() => signature + &rules.body,
        DefinitionKind::Variable => {
            let end = match &rules.field_end {
                Some(field_end) if item.is_in_class() && !item.is_in_interface() => field_end,
                _ => &rules.end,
            };
            if item.has_body() && rules.keeps_assignment {
                format!("{signature} = {}{end}", rules.placeholder)
            } else {
                signature + end
            }
        }
        _ => signature + &rules.end,
    }
}

fn part(item: Item, text: String, closing: Option<String>) -> Part {
    let (definition, is_enum_member) = (Some(item.index), item.has(Traits::ENUM_MEMBER));
    Part { definition, label: section_label(item), is_enum_member, is_existing: false, text, closing }
}

fn section_label(item: Item) -> Option<&'static str> {
    let sections = item.rules().sections.as_ref()?;
    let is_instance_method = item.kind() == DefinitionKind::Function && !item.has(Traits::STATIC);
    if !item.is_in_class() || item.has(Traits::ENUM_MEMBER) || sections.instance_methods_only && !is_instance_method {
        return None;
    }
    Some(match item.definition().visibility {
        Visibility::Public => &sections.public,
        Visibility::Protected => &sections.protected,
        _ => &sections.private,
    })
}
