//! Scala ends statements at some line ends, and since version 3 delimits blocks by indentation too.

use super::Scala;
use crate::syntax::fingerprint::{Builder, Layout, Spacing};
use crate::syntax::language::Keyword;
use crate::syntax::token::{Kind, Tokens};

/// After one of these at a line's end, deeper indentation opens a block.
const BLOCK_OPENERS: &[&str] = &[
    "=", "=>", "?=>", "<-", ":", "catch", "do", "else", "finally", "for", "if", "match", "return", "then", "throw",
    "try", "while", "with", "yield",
];
/// A line that starts with one of these goes on with the statement above it.
const CONTINUATIONS: &[&str] =
    &["catch", "derives", "do", "else", "extends", "finally", "forSome", "match", "then", "with", "yield", "."];

impl Layout for Scala {
    fn mark(&self, builder: &mut Builder) {
        let tokens = builder.tokens;
        let mut blocks =
            Blocks { tokens, open: vec![Block::new(Kind::OpenBrace, 0, 0)], steps: vec![0; tokens.len() + 1] };
        for at in 0..tokens.len() {
            if at > 0 && tokens.starts_line(at) && blocks.start_line(at) && !starts_declaration(tokens, at) {
                builder.notes[at].spacing = Spacing::StartsStatement;
            }
            blocks.follow_brackets(at);
        }
        blocks.close_indented(tokens.len(), |_| true);
        let mut depth = 0;
        for (note, step) in builder.notes.iter_mut().zip(blocks.steps) {
            depth += step;
            note.depth = depth as u32;
        }
    }
}

/// A pair of brackets, or lines that are indented under another.
struct Block {
    /// The opening bracket, or `End` for an indented block.
    bracket: Kind,
    start: usize,
    /// Of its first line.
    column: usize,
    /// Of the first line of its current statement.
    statement_column: usize,
    has_several_statements: bool,
    has_branches: bool,
}

impl Block {
    fn new(bracket: Kind, start: usize, column: usize) -> Self {
        Self { bracket, start, column, statement_column: column, has_several_statements: false, has_branches: false }
    }

    fn is_indented(&self) -> bool {
        self.bracket == Kind::End
    }
}

struct Blocks<'a> {
    tokens: &'a Tokens<'a>,
    /// The innermost last. The first is the file.
    open: Vec<Block>,
    /// For each token, by how much the depth changes there.
    steps: Vec<i32>,
}

impl Blocks<'_> {
    /// Follows the indentation of the line that starts at `at`, and tells whether it starts a statement.
    fn start_line(&mut self, at: usize) -> bool {
        let tokens = self.tokens;
        let column = tokens.column(at);
        self.close_indented(at, |block| block.column > column);
        let Some(block) = self.open.last_mut() else { return false };
        if block.start == at {
            block.statement_column = column;
            return false;
        }
        if opens_block(tokens, at - 1) && column > block.statement_column {
            self.open.push(Block::new(Kind::End, at, column));
            return false;
        }
        let reads_line_ends = block.is_indented() || block.bracket == Kind::OpenBrace;
        let starts_statement = reads_line_ends && can_end(tokens, at - 1) && can_start(tokens, at);
        if starts_statement {
            (block.statement_column, block.has_several_statements) = (column, true);
        }
        starts_statement
    }

    fn follow_brackets(&mut self, at: usize) {
        let kind = self.tokens.kind(at);
        if kind.is_closer() {
            self.close_indented(at, |_| true);
            if self.open.len() > 1 {
                self.open.pop();
            }
        }
        let Some(block) = self.open.last_mut() else { return };
        block.has_branches |= matches!(self.tokens.text(at), "if" | "try" | "match" | "for" | "while");
        if kind.is_opener() {
            let column = block.statement_column;
            self.open.push(Block::new(kind, at + 1, column));
        }
    }

    /// A block counts only where its end decides something, so that `def f =` may go on in the same line or the next.
    fn close_indented(&mut self, end: usize, is_over: impl Fn(&Block) -> bool) {
        while let Some(block) = self.open.pop_if(|block| block.is_indented() && is_over(block)) {
            let is_continued = block.has_branches && CONTINUATIONS.contains(&self.tokens.text(end));
            if block.has_several_statements || is_continued {
                self.steps[block.start] += 1;
                self.steps[end] -= 1;
            }
        }
    }
}

fn opens_block(tokens: &Tokens, at: usize) -> bool {
    BLOCK_OPENERS.contains(&tokens.text(at)) || closes_header(tokens, at)
}

/// Whether this is the `)` of `if (...)`, `while (...)`, `for (...)` or `extension (...)`.
fn closes_header(tokens: &Tokens, at: usize) -> bool {
    let mut before = tokens.mate(at).wrapping_sub(1);
    if tokens.kind(before) == Kind::CloseSquare {
        before = tokens.mate(before).wrapping_sub(1);
    }
    tokens.kind(at) == Kind::CloseParen && matches!(tokens.text(before), "if" | "while" | "for" | "extension")
}

fn can_end(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        Kind::Keyword(keyword) => matches!(keyword, Keyword::This | Keyword::Null | Keyword::Boolean | Keyword::Return),
        Kind::Name | Kind::Integer | Kind::Float | Kind::String | Kind::Char | Kind::Label => {
            !BLOCK_OPENERS.contains(&tokens.text(at))
        }
        kind => kind.is_closer() && !closes_header(tokens, at),
    }
}

fn can_start(tokens: &Tokens, at: usize) -> bool {
    match tokens.kind(at) {
        // A brace on the next line is still an argument or a body, unless a blank line stands between.
        Kind::OpenBrace => tokens.line(at) > tokens.end_line(at - 1) + 1,
        Kind::Comma | Kind::Semicolon | Kind::Colon | Kind::Assign | Kind::FatArrow | Kind::LeftArrow => false,
        kind => !kind.is_closer() && kind != Kind::OpenSquare && !CONTINUATIONS.contains(&tokens.text(at)),
    }
}

/// No expression goes on with such a word, so the line end before it decides nothing.
fn starts_declaration(tokens: &Tokens, at: usize) -> bool {
    use Keyword::{Case, Class, Function, Let, Modifier};
    matches!(tokens.kind(at), Kind::At | Kind::Keyword(Case | Class | Function | Let | Modifier))
}
