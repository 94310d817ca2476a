//! Reads a file's calls. The facts give their arguments, and only the tokens tell which are spread or passed by name.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::header::{Argument, Call, Receiver};
use super::hooks::OmissionHooks;
use super::written::{expression, last_name, sources, type_name, type_parts};
use crate::base::{Constant, DefinitionKind, Expression, Facts, Name, NodeId, Usage};
use crate::syntax::Parsed;
use crate::syntax::token::{Kind, Tokens};

/// All the `name(...)` of one name on one line.
#[derive(Default)]
pub struct Spelled {
    /// How many arguments each has.
    counts: Vec<usize>,
    keywords: Vec<String>,
    is_spread: bool,
    follows_dot: bool,
}

/// By line and name. The name is `None` for a keyword, such as `this`.
pub type SpelledCalls = FxHashMap<(u32, Option<Name>), Spelled>;

pub fn spelled_calls(parsed: &Parsed, hooks: &dyn OmissionHooks) -> SpelledCalls {
    let (tokens, has_preprocessor) = (&parsed.tokens, parsed.language.grammar().syntax.preprocessor);
    let mut calls = SpelledCalls::default();
    for name in (0..tokens.len()).filter(|&at| tokens.kind(at).is_word()) {
        let Some(open) = after_type_arguments(tokens, name + 1) else { continue };
        if tokens.kind(open) != Kind::OpenParen {
            continue;
        }
        let is_delegation = hooks.delegating_words().contains(&tokens.text(name));
        let callee = if is_delegation { None } else { Some(Name::of(hooks.spelled_callee(tokens, name))) };
        let (call, arguments) = (calls.entry((tokens.line(open - 1), callee)).or_default(), tokens.inside(open));
        call.is_spread |= tokens.top_level(arguments.clone()).any(|at| tokens.kind(at) == Kind::Ellipsis)
            || (has_preprocessor && has_directive(tokens, arguments.clone()))
            || hooks.may_spread(tokens, arguments.clone());
        call.follows_dot = tokens.kind_before(name) == Kind::Dot;
        call.counts.push(tokens.split_at_commas(arguments.clone()).count());
        for argument in tokens.split_at_commas(arguments).filter(|it| hooks.is_keyword_argument(tokens, it.start)) {
            call.keywords.push(tokens.text(argument.start).to_owned());
        }
    }
    calls
}

/// Whether a directive stands in a list. The tokens hold all the branches of an `#if`, though only one is compiled.
pub fn has_directive(tokens: &Tokens, list: Range<usize>) -> bool {
    tokens.top_level(list).filter(|&at| at > 0 && tokens.starts_line(at)).any(|at| {
        let gap = tokens.text.get(tokens.list[at - 1].end as usize..tokens.list[at].start as usize);
        gap.is_some_and(|gap| gap.lines().any(|line| line.trim_start().starts_with('#')))
    })
}

fn after_type_arguments(tokens: &Tokens, at: usize) -> Option<usize> {
    match tokens.kind(at) {
        Kind::Scope if tokens.kind(at + 1) == Kind::Less => tokens.after_angles(at + 1),
        Kind::Less => tokens.after_angles(at),
        Kind::OpenSquare => Some(tokens.after(at)),
        _ => Some(at),
    }
}

/// Sorted by line.
pub fn calls(facts: &Facts, spelled: &SpelledCalls, hooks: &dyn OmissionHooks) -> Vec<Call> {
    let (variables, unspelled) = (variable_types(facts), Spelled::default());
    let mut calls = Vec::new();
    for node in facts.nodes.iter() {
        let (Expression::Call(called, arguments) | Expression::New(called, arguments)) = node.expression else {
            continue;
        };
        let (callee, arguments) = (last_name(facts, called), arguments.of(&facts.operands));
        // Calls of one name on one line cannot be told apart, so each takes what is special about any of them.
        let spelled = spelled.get(&(node.line, callee)).unwrap_or(&unspelled);
        let is_plain = spelled.counts == [arguments.len()];
        calls.push(Call {
            line: node.line,
            callee,
            arguments: arguments.iter().map(|&it| argument(facts, &variables, it)).collect(),
            keywords: spelled.keywords.clone(),
            is_spread: spelled.is_spread || (hooks.may_omit_brackets() && !is_plain && !arguments.is_empty()),
            is_plain,
            follows_dot: spelled.follows_dot,
            is_new: matches!(node.expression, Expression::New(..)),
            receiver: receiver(facts, &variables, called),
            scope: node.scope,
        });
    }
    calls.sort_by_key(|call| call.line);
    calls
}

fn receiver(facts: &Facts, variables: &FxHashMap<Name, NodeId>, callee: NodeId) -> Receiver {
    let owner = match expression(facts, callee) {
        Expression::Name(..) => return Receiver::Absent,
        Expression::Apply(generic, _) => return receiver(facts, variables, generic),
        Expression::Member(owner, ..) => owner,
        _ => return Receiver::Unknown,
    };
    let typed = |class| type_name(facts, class).map_or(Receiver::Value, Receiver::Typed);
    let field = |name| variables.get(&name).copied().and_then(NodeId::known).map(typed);
    match expression(facts, owner) {
        Expression::This => Receiver::This,
        Expression::Instance(class) | Expression::New(class, _) => typed(class),
        Expression::Name(name, _) => field(name).unwrap_or(Receiver::Named(name)),
        Expression::Member(of, name, _) if expression(facts, of) == Expression::This => {
            field(name).unwrap_or(Receiver::Named(name))
        }
        Expression::Member(_, name, _) => Receiver::Named(name),
        Expression::Call(inner, _) => {
            let line = facts.nodes[owner.0 as usize].line;
            last_name(facts, inner).map_or(Receiver::Value, |name| Receiver::ResultOf(line, name))
        }
        Expression::Super | Expression::Element(_) | Expression::Part(..) | Expression::Unwrap(_) => Receiver::Value,
        Expression::Entered(_) | Expression::Narrowed(..) => Receiver::Value,
        _ => Receiver::Unknown,
    }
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
        Expression::Literal(name) => Some(Constant::named(name).map_or(name, Constant::type_name)),
        _ => type_name(facts, written),
    };
    let is_this = expression(facts, node) == Expression::This;
    Argument { is_this, plain_type, type_parts: type_parts(facts, written), sources: sources(facts, node), result_of }
}
