//! What a condition tells of a local or a path: by `instanceof`, by a type guard, or by the tag in one of its fields.

use std::ops::Range;

use smallvec::SmallVec;

use super::{paths, types, variables};
use crate::base::{Expression, Name, NodeId};
use crate::syntax::language::Keyword;
use crate::syntax::references::expressions::expressions;
use crate::syntax::references::operands::operand;
use crate::syntax::references::types::single_type;
use crate::syntax::references::{Extractor, Nodes};
use crate::syntax::token::Kind;

/// The later tests of a longer condition tell nothing.
const MOST_TESTS: usize = 16;

/// A test for a type.
#[derive(Clone, Copy)]
pub struct Test {
    /// The key of what is tested, among the locals.
    key: Name,
    value: NodeId,
    tested: NodeId,
    has_passed: bool,
}

pub type Tests = SmallVec<[Test; 2]>;

/// What is known in each outcome of a condition.
#[derive(Default)]
pub struct Outcomes {
    pub if_true: Tests,
    pub if_false: Tests,
}

impl Outcomes {
    fn negated_if(self, is_negated: bool) -> Self {
        if is_negated { Self { if_true: self.if_false, if_false: self.if_true } } else { self }
    }
}

/// Narrows what the `test` that has just been read is about, given its outcome.
pub fn narrow(ex: &mut Extractor, test: Range<usize>, outcome: bool) {
    // In `a && b || c` and `a || b ? c : d`, the way to `c` may not lead through `b`.
    let tokens = ex.cursor.tokens;
    if matches!((tokens.bytes(test.start.wrapping_sub(1)), tokens.bytes(test.end)), (b"&&", b"||") | (b"||", b"?")) {
        return;
    }
    let known = single_test(ex, test).negated_if(!outcome).if_true;
    apply(ex, &known);
}

pub fn apply(ex: &mut Extractor, tests: &[Test]) {
    for test in tests {
        let value = ex.locals.get(test.key).map_or(test.value, |local| local.value);
        // Nothing can be ruled out of a type that is not known.
        if !test.has_passed && !ex.facts.is_informative(value) {
            continue;
        }
        let tested =
            if test.has_passed { test.tested } else { ex.emit(Expression::Field(Expression::EXCLUDED, test.tested)) };
        let narrowed = ex.emit(Expression::Narrowed(value, tested));
        paths::bind(ex, test.key, narrowed);
    }
}

/// Reads the condition in `range`.
pub fn read(ex: &mut Extractor, range: Range<usize>) -> Outcomes {
    let tokens = ex.cursor.tokens;
    let (mut ors, mut ands) = (SmallVec::<[usize; 4]>::new(), SmallVec::<[usize; 4]>::new());
    for at in tokens.top_level(range.clone()) {
        match tokens.kind(at) {
            Kind::Logical if tokens.bytes(at) == b"||" => ors.push(at),
            Kind::Logical => ands.push(at),
            Kind::Question | Kind::Assign | Kind::FatArrow => {
                ex.within(range, |ex| (variables::inner_assignment(ex), expressions(ex)));
                return Outcomes::default();
            }
            _ => {}
        }
    }
    let (is_negated, start) = after_negation(ex, range.start);
    if !ors.is_empty() {
        chain(ex, range, &ors, true)
    } else if !ands.is_empty() {
        chain(ex, range, &ands, false)
    } else if tokens.kind(start) == Kind::OpenParen && tokens.after(start) == range.end {
        ex.nested(|ex| read(ex, tokens.inside(start))).negated_if(is_negated)
    } else {
        ex.within(range.clone(), expressions);
        single_test(ex, range)
    }
}

/// Reads `a && b`, or `a || b`, which is the same with every outcome negated.
fn chain(ex: &mut Extractor, range: Range<usize>, operators: &[usize], is_or: bool) -> Outcomes {
    let (mark, mut start) = (ex.locals.mark(), range.start);
    let mut whole = Outcomes::default();
    for &end in operators.iter().chain([&range.end]) {
        let part = read(ex, start..end).negated_if(is_or);
        if end < range.end {
            apply(ex, &part.if_true);
        }
        whole.if_true.extend(part.if_true);
        whole.if_true.truncate(MOST_TESTS);
        whole.if_false = if start == range.start { part.if_false } else { either(ex, whole.if_false, &part.if_false) };
        start = end + 1;
    }
    ex.locals.forget_since(mark);
    whole.negated_if(is_or)
}

/// What is known if one of the two is.
fn either(ex: &mut Extractor, first: Tests, second: &[Test]) -> Tests {
    let joined = |one: Test| {
        let other = second.iter().find(|other| other.key == one.key && other.has_passed && one.has_passed)?;
        Some(Test { tested: ex.emit_list(&[one.tested, other.tested], Expression::Union), ..one })
    };
    first.into_iter().filter_map(joined).collect()
}

/// Whether the `!` signs from `start` on negate, and where they end.
fn after_negation(ex: &Extractor, start: usize) -> (bool, usize) {
    let signs = (start..).take_while(|&at| ex.cursor.tokens.kind(at) == Kind::Bang).count();
    (signs % 2 == 1, start + signs)
}

/// What the expression in `range`, which has just been read, may test.
fn single_test(ex: &mut Extractor, range: Range<usize>) -> Outcomes {
    let tokens = ex.cursor.tokens;
    let (mut is_negated, start) = after_negation(ex, range.start);
    let is_bracketed = tokens.kind(start) == Kind::OpenParen && tokens.after(start) == range.end;
    let range = if is_bracketed { tokens.inside(start) } else { start..range.end };
    let is_in_path = |at: usize| matches!(tokens.kind(at), Kind::Name | Kind::Dot | Kind::Keyword(Keyword::This));
    let Some(operator) = range.clone().find(|&at| !is_in_path(at)) else { return Outcomes::default() };
    let is_reversed = tokens.kind(operator) == Kind::String && tokens.kind(operator + 1) == Kind::Comparison;
    let operator = operator + usize::from(is_reversed);
    let (left, right) = (range.start..operator, operator + 1..range.end);
    let (left, right) = if is_reversed { (right, left) } else { (left, right) };
    let if_true = match tokens.kind(operator) {
        Kind::Keyword(Keyword::Instanceof) if paths::is_path(tokens, &right) => {
            Tests::from_iter(subject(ex, left).map(|(key, value)| passed(key, value, ex.within(right, single_type))))
        }
        Kind::Comparison if right.len() == 1 && tokens.plain_string(right.start).is_some() => {
            is_negated ^= tokens.text(operator).starts_with('!');
            let is_equality = tokens.text(operator).starts_with(['=', '!']);
            let tagged = if is_equality { Tagged::at(ex, left) } else { None };
            Tests::from_iter(tagged.map(|it| passed(it.key, it.value, it.with_tag(ex, right.start))))
        }
        Kind::Less | Kind::OpenParen if !left.is_empty() => guards(ex, left, range.end).unwrap_or_default(),
        _ => Tests::new(),
    };
    let if_false = if_true.iter().map(|&test| Test { has_passed: false, ..test }).collect();
    Outcomes { if_true, if_false }.negated_if(is_negated)
}

fn passed(key: Name, value: NodeId, tested: NodeId) -> Test {
    Test { key, value, tested, has_passed: true }
}

/// The key and the value of the path in `range`, if that is one.
fn subject(ex: &mut Extractor, range: Range<usize>) -> Option<(Name, NodeId)> {
    let key = paths::key(ex, range.clone())?;
    Some((key, ex.within(range, operand)))
}

/// The `shape` and the `kind` of a `shape.kind` that is compared with strings.
pub struct Tagged {
    pub key: Name,
    pub value: NodeId,
    field: Name,
}

impl Tagged {
    pub fn at(ex: &mut Extractor, path: Range<usize>) -> Option<Self> {
        if path.len() < 3 || !paths::is_path(ex.cursor.tokens, &path) {
            return None;
        }
        let (key, value) = subject(ex, path.start..path.end - 2)?;
        ex.facts.is_informative(value).then(|| Self { key, value, field: ex.cursor.name_at(path.end - 1) })
    }

    /// The type of objects whose field holds the string at `at`.
    pub fn with_tag(&self, ex: &mut Extractor, at: usize) -> NodeId {
        let tag = types::tag(ex, at..at + 1);
        ex.emit(Expression::Field(self.field, tag))
    }
}

/// What the call of `name` that has just been read, up to `end`, may test. Only resolution knows whether it is a guard.
fn guards(ex: &mut Extractor, name: Range<usize>, end: usize) -> Option<Tests> {
    let tokens = ex.cursor.tokens;
    let open = if tokens.kind(name.end) == Kind::Less { tokens.after_angles(name.end)? } else { name.end };
    if tokens.kind(open) != Kind::OpenParen || tokens.after(open) != end {
        return None;
    }
    let (call, callee, arguments) = last_call(ex)?;
    let [first, second, receiver] = Expression::GUARDS;
    let written = tokens.split_at_commas(tokens.inside(open));
    let mut subjects: SmallVec<[_; 3]> = written.zip(arguments).zip([first, second]).collect();
    if let Expression::Member(owner, ..) = ex.facts.expression(callee)
        && subjects.is_empty()
    {
        subjects.push(((name.start..name.end.saturating_sub(2), owner), receiver));
    }
    let test =
        |((path, value), guard)| Some(passed(paths::key(ex, path)?, value, ex.emit(Expression::Property(call, guard))));
    Some(subjects.into_iter().filter_map(test).collect())
}

/// The call that has just been read, with its callee and its arguments.
fn last_call(ex: &Extractor) -> Option<(NodeId, NodeId, Nodes)> {
    let mut recent = (0..ex.facts.next_node().0).rev().take(3).map(NodeId);
    recent.find_map(|node| match ex.facts.expression(node) {
        Expression::Call(callee, arguments) => Some((node, callee, ex.facts.list(arguments).into())),
        _ => None,
    })
}
