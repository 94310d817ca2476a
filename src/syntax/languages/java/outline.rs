//! Cuts Java's outline into members that parse alone. With stand-ins for names, few shapes remain.

use super::Java;
use crate::syntax::language::Keyword;
use crate::syntax::outline::{BraceHooks, Mark, Writer};
use crate::syntax::token::Kind;

impl BraceHooks for Java {
    fn write_file(&self, writer: &mut Writer) {
        let mut cuts = Cuts::default();
        writer.write_with_cuts(|writer, at| cuts.before_token(writer, at));
    }

    fn stand_in(&self, writer: &mut Writer, at: usize) -> Option<usize> {
        if is_contextual_keyword(writer.tokens.bytes(at)) {
            return None;
        }
        late_constructor_call(writer, at).or_else(|| writer.placeholder(at))
    }
}

/// The unreserved words that the parser must see.
fn is_contextual_keyword(word: &[u8]) -> bool {
    matches!(word, b"module" | b"non" | b"open" | b"permits" | b"record" | b"sealed" | b"when" | b"yield")
}

/// Where the writer stands among the members.
#[derive(Default)]
struct Cuts {
    /// The closing braces of the classes whose members are being written one by one.
    classes: Vec<usize>,
    /// The first token of the member that is being written.
    member: Option<usize>,
    has_initializer: bool,
}

impl Cuts {
    /// Writes a class as empty, and then each member in a class that stands for no token. Definitions nest by their
    /// tokens, so the result is the same. Returns the next token to write if this one needs nothing more.
    fn before_token(&mut self, writer: &mut Writer, at: usize) -> Option<usize> {
        let tokens = writer.tokens;
        let previous = tokens.kind_before(at);
        let closes_class = self.classes.last() == Some(&at);
        if closes_class || previous == Kind::Semicolon || previous == Kind::CloseBrace && !self.has_initializer {
            self.end_member(writer);
        }
        if closes_class {
            self.classes.pop();
            return Some(at + 1);
        }
        if self.member.is_none() && !self.classes.is_empty() {
            writer.out.open_frame("class a{");
        }
        let start = *self.member.get_or_insert(at);
        self.has_initializer |= tokens.kind(at) == Kind::Assign;
        writer.separate(at);
        let is_cut_class = |word: usize| {
            !matches!(tokens.kind_before(word), Kind::At | Kind::Dot)
                && matches!(tokens.bytes(word), b"class" | b"interface")
        };
        if writer.marks[at] != Mark::Container
            || tokens.mate(at) <= at
            || !tokens.top_level(start..at).any(is_cut_class)
        {
            return None;
        }
        writer.out.put_emptied(tokens, at);
        self.end_member(writer);
        self.classes.push(tokens.mate(at));
        Some(at + 1)
    }

    fn end_member(&mut self, writer: &mut Writer) {
        self.has_initializer = false;
        if self.member.take().is_some() {
            writer.out.fill(if self.classes.is_empty() { "" } else { "}" });
            writer.out.cut();
        }
    }
}

/// Writes a `super(...)` or `this(...)` that follows other statements, which Java 25 allows, as an ordinary call.
fn late_constructor_call(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    if !matches!(tokens.kind(at), Kind::Keyword(Keyword::Super | Keyword::This))
        || tokens.kind(at + 1) != Kind::OpenParen
    {
        return None;
    }
    writer.out.put_token("a", at);
    Some(at + 1)
}
