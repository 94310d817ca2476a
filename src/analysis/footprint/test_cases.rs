//! Finds the tests in a file, by the customs of the common frameworks. Their helpers are no tests.

use std::ops::Range;

use super::empty_body;
use super::word_bag::WordBag;
use crate::base::{Definition, DefinitionKind, Id, Role, Traits, file_name};
use crate::syntax::language::role_of;
use crate::syntax::token::{Kind, Tokens};
use crate::syntax::{Parsed, Shape};

/// Annotations and attributes that make a function a test, whatever its name.
#[rustfmt::skip]
const MARKS: &[&str] = &[
    "Test", "ParameterizedTest", "RepeatedTest", "TestFactory", "TestTemplate", "ClusterTest", "Fact", "Theory",
    "TestCase", "TestCaseSource", "TestMethod", "DataTestMethod", "test", "rstest", "test_case",
];
/// Calls that take a title and a block.
const CALLS: &[&str] = &["it", "test", "specify", "scenario", "property", "xit", "xtest", "fit"];
/// Macros whose arguments name the block after them.
#[rustfmt::skip]
const MACROS: &[&str] = &[
    "TEST", "TEST_F", "TEST_P", "TYPED_TEST", "TEST_CASE", "SCENARIO", "BOOST_AUTO_TEST_CASE", "START_TEST",
];

/// The signs by which a test runner finds a test, as bits.
mod sign {
    pub const FILE_NAME: u8 = 1;
    pub const CLASS: u8 = 2;
    pub const SMALL_PREFIX: u8 = 4;
    pub const CAPITAL_PREFIX: u8 = 8;
    /// A mark, a call or a macro needs no sign in a name.
    pub const DECLARED: u8 = 16 | CLASS | SMALL_PREFIX | CAPITAL_PREFIX;
}

/// A test whose body does something.
pub struct TestCase {
    pub id: String,
    pub name: String,
    pub lines: Range<u32>,
    pub words: WordBag,
    signs: u8,
}

impl TestCase {
    /// Whether a runner that found `old` also finds this one.
    pub fn is_found_like(&self, old: &Self) -> bool {
        old.signs & !self.signs == 0
    }
}

pub fn has_test_name(path: &str) -> bool {
    role_of(file_name(path), b"") == Role::Test
}

pub fn test_cases(path: &str, role: Role, parsed: &Parsed) -> Vec<TestCase> {
    let (tokens, mut cases) = (&parsed.tokens, Vec::new());
    let of_file = if has_test_name(path) { sign::FILE_NAME } else { 0 };
    let mut add = |id: &str, name: &str, start: usize, body: Range<usize>, signs: u8| {
        if !body.is_empty() && !empty_body::is_empty(tokens, body.clone()) {
            let text = &tokens.text[tokens.list[body.start].start as usize..tokens.list[body.end - 1].end as usize];
            cases.push(TestCase {
                id: Id::of_symbol(path, id).to_string(),
                name: name.to_owned(),
                lines: tokens.line(start)..tokens.end_line(body.end - 1) + 1,
                words: WordBag::of(text, name),
                signs: signs | of_file,
            });
        }
    };
    for (function, shape) in parsed.definitions.iter().zip(&parsed.shapes) {
        let is_among_tests = role == Role::Test || function.traits.has(Traits::TEST);
        if is_among_tests && let Some(signs) = signs_of(parsed, function, shape) {
            add(&function.id, &function.name, shape.whole.start, shape.body.clone(), signs);
        }
    }
    if role == Role::Test {
        let mut at = 0;
        while at < tokens.len() {
            let Some((title, body)) = block_at(tokens, at) else {
                at += 1;
                continue;
            };
            add(&title, &title, at, body.clone(), sign::DECLARED);
            at = body.end.max(at + 1);
        }
    }
    cases
}

/// `None` for what is no test.
fn signs_of(parsed: &Parsed, function: &Definition, shape: &Shape) -> Option<u8> {
    let tokens = &parsed.tokens;
    let parent = function.parent.map(|at| (&parsed.definitions[at as usize], &parsed.shapes[at as usize]));
    let is_nested = parent.is_some_and(|(parent, _)| parent.kind == DefinitionKind::Function);
    let mut header = shape.whole.start..shape.name.start;
    if function.kind != DefinitionKind::Function || is_nested || header.clone().any(|at| tokens.text(at) == "fixture") {
        return None;
    }
    let opens_mark = |kind| matches!(kind, Kind::At | Kind::OpenSquare | Kind::Scope | Kind::Dot | Kind::Comma);
    let is_mark = |at: usize| {
        let is_opened = opens_mark(tokens.kind_before(at)) || tokens.text(at.wrapping_sub(1)) == "#[";
        is_opened && MARKS.contains(&tokens.text(at)) && tokens.kind(at + 1) != Kind::Dot
    };
    if header.any(is_mark) || comment_above(tokens, shape.whole.start).contains("* @test") {
        // Where the language itself marks tests, a file's name says nothing.
        return Some(sign::DECLARED | if function.traits.has(Traits::TEST) { sign::FILE_NAME } else { 0 });
    }
    let prefix = match function.name.get(..4)? {
        "test" if !function.traits.has(Traits::TEST) => sign::SMALL_PREFIX,
        "Test" => sign::CAPITAL_PREFIX,
        _ => return None,
    };
    let is_in_suite =
        parent.is_none_or(|(class, shape)| class.name.starts_with("Test") || !shape.supertypes.is_empty());
    Some(prefix | if is_in_suite { sign::CLASS } else { 0 })
}

fn comment_above<'t>(tokens: &Tokens<'t>, at: usize) -> &'t str {
    let start = at.checked_sub(1).map_or(0, |previous| tokens.list[previous].end);
    tokens.list.get(at).and_then(|token| tokens.text.get(start as usize..token.start as usize)).unwrap_or("")
}

/// The title and the body of a test such as `it("adds", () => {})`, `it "adds" do`, `"adds" in {}` or `TEST(A, B) {}`.
fn block_at(tokens: &Tokens, at: usize) -> Option<(String, Range<usize>)> {
    let spelled = |range: Range<usize>| range.map(|at| tokens.text(at)).collect::<String>().replace(['"', '\''], "");
    let word = tokens.text(at);
    if tokens.kind(at) == Kind::String && tokens.text(at + 1) == "in" && tokens.kind(at + 2) == Kind::OpenBrace {
        return Some((spelled(at..at + 1), tokens.inside(at + 2)));
    }
    if MACROS.contains(&word) && tokens.kind(at + 1) == Kind::OpenParen {
        return Some((spelled(tokens.inside(at + 1)), block_after(tokens, at, tokens.after(at + 1))?));
    }
    if !CALLS.contains(&word) || tokens.kind_before(at) == Kind::Dot {
        return None;
    }
    // Past `.only` or `.each(table)`.
    let mut next = at + 1;
    while tokens.kind(next) == Kind::Dot && next < at + 6 {
        next = if tokens.text(next + 1) == "each" { tokens.after(next + 2) } else { next + 2 };
    }
    if tokens.kind(next) == Kind::OpenParen && tokens.kind(next + 1) == Kind::String {
        let mut arguments = tokens.split_at_commas(tokens.inside(next));
        let title = spelled(arguments.next()?);
        let body = arguments.find_map(|argument| function_body(tokens, argument));
        return Some((title, body.or_else(|| block_after(tokens, at, tokens.after(next)))?));
    }
    if tokens.kind(next) != Kind::String {
        return None;
    }
    let mut rest_of_line = tokens.top_level(next + 1..tokens.len()).take(32).take_while(|&at| !tokens.starts_line(at));
    let opener = rest_of_line.find(|&at| matches!(tokens.text(at), "do" | "{"))?;
    Some((spelled(next..opener), block_after(tokens, at, opener)?))
}

fn function_body(tokens: &Tokens, argument: Range<usize>) -> Option<Range<usize>> {
    let mut parts = tokens.top_level(argument.clone()).skip(1);
    let opener = parts.find(|&at| matches!(tokens.kind(at), Kind::FatArrow | Kind::OpenBrace))?;
    Some(opener + usize::from(tokens.kind(opener) == Kind::FatArrow)..argument.end)
}

/// The block that `opener` starts, in the statement that starts at `start`.
fn block_after(tokens: &Tokens, start: usize, opener: usize) -> Option<Range<usize>> {
    match tokens.text(opener) {
        "{" => Some(tokens.inside(opener)),
        "do" | ":" => {
            let column = tokens.column(start);
            let is_outside = |&at: &usize| tokens.starts_line(at) && tokens.column(at) <= column;
            Some(opener + 1..(opener + 1..tokens.len()).find(is_outside).unwrap_or(tokens.len()))
        }
        _ => None,
    }
}
