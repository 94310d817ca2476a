//! Reads a definition's name, span, visibility and traits from its tokens.

use std::ops::Range;

use super::nesting::Placed;
use super::{CandidateHooks, spelling};
use crate::base::{Definition, DefinitionKind, Traits, Visibility};
use crate::syntax::language::Grammar;
use crate::syntax::query::Entity;
use crate::syntax::scan::Scan;
use crate::syntax::token::{Kind, Tokens};

/// The definitions, still without their ids.
pub fn describe(grammar: &Grammar, hooks: &dyn CandidateHooks, scan: &Scan, all: &[Placed]) -> Vec<Definition> {
    let mut definitions: Vec<Definition> = Vec::with_capacity(all.len());
    for placed in all {
        let parent = placed.parent.map(|parent| (&definitions[parent as usize], &all[parent as usize]));
        let definition = match placed.directive {
            Some(index) => preprocessor_macro(scan, index),
            None => Describer { grammar, hooks, tokens: &scan.tokens, placed, parent }.definition(),
        };
        definitions.push(definition);
    }
    definitions
}

fn preprocessor_macro(scan: &Scan, index: usize) -> Definition {
    let (name, span) = scan.directives.macros[index].clone();
    let takes_arguments = scan.tokens.text[name.end..].starts_with('(');
    Definition {
        kind: DefinitionKind::Macro,
        name: scan.tokens.text[name].into(),
        id: Box::default(),
        written_parameters: 0,
        qualifier: Box::default(),
        parent: None,
        line: span.start_line,
        span,
        visibility: Visibility::Public,
        traits: if takes_arguments { Traits::default() } else { Traits::PLAIN_MACRO },
    }
}

struct Describer<'a> {
    grammar: &'a Grammar,
    hooks: &'a dyn CandidateHooks,
    tokens: &'a Tokens<'a>,
    placed: &'a Placed,
    parent: Option<(&'a Definition, &'a Placed)>,
}

impl Describer<'_> {
    fn definition(&self) -> Definition {
        let (tokens, shape) = (self.tokens, &self.placed.candidate.shape);
        let (kind, traits) = kind_of(self.placed.candidate.entity);
        let type_name =
            (kind == DefinitionKind::Extension).then(|| spelling::type_name(tokens, shape.name.clone())).flatten();
        let mut definition = Definition {
            kind,
            name: spelling::name(tokens, type_name.map_or(shape.name.clone(), |at| at..at + 1)),
            id: Box::default(),
            written_parameters: 0,
            qualifier: self.qualifier().into(),
            parent: self.placed.parent,
            line: tokens.line(shape.name.start),
            span: shape.span(tokens),
            visibility: Visibility::Private,
            traits,
        };
        definition.traits.add(self.traits(&definition));
        self.hooks.add_traits(tokens, &self.placed.candidate, &mut definition);
        definition.visibility = self.visibility(&definition);
        definition
    }

    fn qualifier(&self) -> String {
        let candidate = &self.placed.candidate;
        self.hooks.qualifier(self.tokens, candidate).unwrap_or_else(|| {
            spelling::dotted(self.tokens, candidate.owner.clone(), &self.grammar.definitions.transparent_owners)
        })
    }

    /// What stands before the name, without the members of a class that is named after them.
    fn header(&self) -> Range<usize> {
        let shape = &self.placed.candidate.shape;
        let bounds = [&shape.name, &shape.body].into_iter().filter(|part| !part.is_empty());
        shape.whole.start..bounds.map(|part| part.start).min().unwrap_or(0)
    }

    fn header_has(&self, sequences: &[String]) -> bool {
        let header = self.header();
        let stands_at = |sequence: &str, start: usize| {
            sequence.split(' ').zip(start..).all(|(word, at)| at < header.end && self.tokens.text(at) == word)
        };
        !sequences.is_empty()
            && header.clone().any(|start| {
                let initial = self.tokens.bytes(start).first();
                sequences.iter().any(|sequence| sequence.as_bytes().first() == initial && stands_at(sequence, start))
            })
    }

    fn traits(&self, definition: &Definition) -> Traits {
        let (rules, candidate) = (&self.grammar.definitions, &self.placed.candidate);
        let is_function = definition.kind == DefinitionKind::Function;
        let is_callable = is_function || definition.kind == DefinitionKind::Declaration;
        let class = self.parent.map(|(parent, _)| parent).filter(|parent| parent.kind == DefinitionKind::Class);
        let owner = definition
            .qualifier
            .rsplit('.')
            .next()
            .filter(|owner| !owner.is_empty())
            .or(class.map(|class| &*class.name));
        let is_constructor = is_callable
            && owner.is_some_and(|owner| {
                rules.constructors.iter().any(|name| **name == *definition.name)
                    || rules.named_constructors && *owner == *definition.name
            });
        let holding = [
            (Traits::LOCAL, self.placed.is_local),
            (Traits::ENCLOSED, self.placed.is_enclosed),
            (
                Traits::TEST,
                self.parent.is_some_and(|(parent, _)| parent.traits.has(Traits::TEST)) || self.header_has(&rules.test),
            ),
            (Traits::STATIC, self.header_has(&rules.is_static)),
            (Traits::ABSTRACT, is_function && candidate.shape.body.is_empty()),
            (Traits::CONSTRUCTOR, is_constructor),
            (Traits::GETTER, is_function && self.header_has(&rules.getter)),
            (Traits::SETTER, is_function && self.header_has(&rules.setter)),
            (Traits::PARTIAL, definition.kind == DefinitionKind::Class && self.header_has(&rules.partial)),
            (Traits::DEFAULT_EXPORT, self.header_has(&rules.default_export)),
        ];
        holding.iter().filter(|(_, holds)| *holds).map(|(flag, _)| *flag).collect()
    }

    fn visibility(&self, definition: &Definition) -> Visibility {
        if self.placed.is_local || self.placed.is_hidden {
            return Visibility::Private;
        }
        let owner = self.parent.filter(|(_, parent)| parent.candidate.entity != Entity::Namespace);
        let fixed = self.hooks.fixed_visibility(definition, owner.is_some());
        if let Some(visibility) = fixed.or_else(|| self.written_visibility()) {
            return visibility;
        }
        let rules = &self.grammar.visibility;
        let Some((owner, owner_placed)) = owner else {
            return if definition.qualifier.is_empty() { rules.top_level } else { rules.member };
        };
        let owner_shape = &owner_placed.candidate.shape;
        let implements_trait = owner.kind == DefinitionKind::Extension && !owner_shape.supertypes.is_empty();
        if implements_trait || owner.traits.has(Traits::INTERFACE) || definition.traits.has(Traits::ENUM_MEMBER) {
            return Visibility::Public;
        }
        self.hooks.member_visibility(self.tokens, owner_shape).unwrap_or(rules.member)
    }

    /// What the label of its section says, or else the first word of visibility before its name.
    fn written_visibility(&self) -> Option<Visibility> {
        let tokens = self.tokens;
        // A name before `::` is a namespace, however it is spelled.
        let is_modifier = |&at: &usize| {
            tokens.kind(at).is_word() && !(tokens.kind(at) == Kind::Name && tokens.kind(at + 1) == Kind::Scope)
        };
        let mut words = self.placed.section.into_iter().chain(self.header().filter(is_modifier));
        let (word, &visibility) =
            words.find_map(|at| Some((at, self.grammar.visibility.words.get(tokens.text(at))?)))?;
        Some(if self.hooks.restricts_visibility(tokens, word) { Visibility::Internal } else { visibility })
    }
}

fn kind_of(entity: Entity) -> (DefinitionKind, Traits) {
    let plain = Traits::default();
    match entity {
        Entity::Function => (DefinitionKind::Function, plain),
        Entity::Property => (DefinitionKind::Function, Traits::GETTER),
        Entity::Class => (DefinitionKind::Class, plain),
        Entity::Interface => (DefinitionKind::Class, Traits::INTERFACE),
        Entity::Singleton => (DefinitionKind::Class, Traits::SINGLETON),
        Entity::Declaration => (DefinitionKind::Declaration, plain),
        Entity::Variable => (DefinitionKind::Variable, plain),
        Entity::EnumMember => (DefinitionKind::Variable, Traits::ENUM_MEMBER),
        Entity::Embedded => (DefinitionKind::Variable, Traits::EMBEDDED),
        Entity::Type => (DefinitionKind::Type, plain),
        Entity::Macro => (DefinitionKind::Macro, plain),
        Entity::Namespace => (DefinitionKind::Namespace, plain),
        Entity::Group => (DefinitionKind::Namespace, Traits::GROUP),
        Entity::Extension => (DefinitionKind::Extension, plain),
    }
}
