//! Outlines of languages whose blocks stand between braces.

use super::marks::{self, Mark};
use super::{BraceHooks, Dialect, Outline};
use crate::syntax::language::{Keyword, OutlineRules};
use crate::syntax::token::{Kind, Tokens};

pub struct Writer<'a> {
    pub rules: &'a OutlineRules,
    pub tokens: &'a Tokens<'a>,
    pub marks: Vec<Mark>,
    pub out: Outline,
    /// The groups being written.
    pub open: Vec<usize>,
    pub(super) hooks: &'static dyn BraceHooks,
    /// The first token of the part being written. The indentation of its line is left out of the other lines.
    first: usize,
    /// The width of that indentation, once it is needed.
    margin: Option<usize>,
}

impl<'a> Writer<'a> {
    pub fn new(dialect: Dialect, tokens: &'a Tokens<'a>) -> Self {
        let rules = &dialect.language.grammar().outline;
        Self {
            rules,
            tokens,
            marks: dialect.hooks.marks(rules, tokens),
            out: Outline::default(),
            open: Vec::new(),
            hooks: dialect.hooks,
            first: 0,
            margin: Some(0),
        }
    }

    /// Starts anew, to write the tokens from `start` on as a part of their own.
    pub(super) fn start_part(&mut self, start: usize, enclosing: Option<usize>, frame: &str) {
        self.out.clear();
        self.out.open_frame(frame);
        self.open.clear();
        self.open.extend(enclosing);
        (self.first, self.margin) = (start, None);
    }

    /// The bracket of the innermost group being written.
    pub fn enclosing(&self) -> Option<usize> {
        self.open.last().copied()
    }

    pub fn opens_container(&self, at: usize) -> bool {
        self.marks.get(at) == Some(&Mark::Container)
    }

    pub fn is_in_container(&self) -> bool {
        self.enclosing().is_some_and(|open| self.opens_container(open))
    }

    pub fn holds_definition(&self, open: usize) -> bool {
        self.marks[open] != Mark::Plain
    }

    /// Leaves out a token that is still to come.
    pub fn hide(&mut self, at: usize) {
        self.marks[at] = Mark::Hidden;
    }

    /// The keyword of the container whose members are being written, such as `class`.
    pub fn container_word(&self) -> Option<&'a str> {
        Some(self.tokens.text(self.container_keyword(self.enclosing()?)?))
    }

    /// The keyword that made `brace` a container's.
    pub fn container_keyword(&self, brace: usize) -> Option<usize> {
        let tokens = self.tokens;
        if !self.opens_container(brace) || tokens.mate(brace) == brace || tokens.kind_before(brace) == Kind::Assign {
            return None;
        }
        let backwards = std::iter::successors(brace.checked_sub(1), |&at| tokens.mate(at).min(at).checked_sub(1));
        backwards.take(marks::LONGEST_HEADER).find(|&at| {
            self.rules.openers().get(tokens.bytes(at)) == Some(true)
                && !matches!(tokens.kind_before(at), Kind::Dot | Kind::At | Kind::Colon | Kind::Comma)
                && tokens.kind(at + 1) != Kind::Dot
        })
    }

    /// Writes the token at `at`, or a stand-in for the range that it starts. Returns the next token to write.
    pub fn write(&mut self, at: usize) -> usize {
        if self.marks[at] == Mark::Hidden {
            return at + 1;
        }
        self.separate(at);
        self.write_unseparated(at)
    }

    /// The same, without the space or line break before it.
    pub fn write_unseparated(&mut self, at: usize) -> usize {
        match self.hooks.stand_in(self, at) {
            Some(next) => next.max(at + 1),
            None => self.write_without_stand_in(at),
        }
    }

    pub(super) fn write_without_stand_in(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        let kind = tokens.kind(at);
        let shortened = match kind {
            Kind::String => self.string(at),
            _ if kind.is_opener() && tokens.mate(at) > at => {
                if self.marks[at] == Mark::Plain && self.hooks.can_be_emptied(self, at) {
                    self.out.put_emptied(tokens, at);
                    return tokens.after(at);
                }
                self.open.push(at);
                None
            }
            _ if kind.is_closer() && tokens.mate(at) < at => {
                self.open.pop();
                None
            }
            _ if self.rules.shortens_members && self.is_among_members() => self.member_part(at),
            _ => None,
        };
        shortened.unwrap_or_else(|| {
            self.out.put_token(tokens.text(at), at);
            at + 1
        })
    }

    /// Writes the whole file, and lets `cut` separate each token that stands outside brackets. `cut` returns the next
    /// token to write if this one needs nothing more.
    pub fn write_with_cuts(&mut self, mut cut: impl FnMut(&mut Self, usize) -> Option<usize>) {
        let mut at = 0;
        while at < self.tokens.len() {
            at = if self.open.is_empty() {
                cut(self, at).unwrap_or_else(|| self.write_unseparated(at))
            } else {
                self.write(at)
            };
        }
    }

    pub fn separate(&mut self, at: usize) {
        if self.rules.keeps_lines && self.tokens.starts_line(at) {
            self.out.fill(self.hooks.line_break(self.tokens, at));
            if self.rules.keeps_indentation {
                let margin = *self.margin.get_or_insert_with(|| self.tokens.indentation(self.first).len());
                self.out.fill(self.tokens.indentation(at).get(margin..).unwrap_or(""));
            }
        } else if !self.tokens.touches_previous(at) {
            self.out.fill(" ");
        }
    }

    /// Writes every name as `a` and every number as `0`, so that statements of one shape are parsed only once.
    pub fn placeholder(&mut self, at: usize) -> Option<usize> {
        match self.tokens.kind(at) {
            Kind::Name => self.out.put_token("a", at),
            Kind::Integer | Kind::Float | Kind::Char => self.out.put_token("0", at),
            _ => return None,
        }
        Some(at + 1)
    }

    pub fn is_among_members(&self) -> bool {
        self.open.last().is_none_or(|&open| self.marks[open] == Mark::Container)
    }

    /// Whether the bracket opens a block, or the arguments or parameters of what stands before it.
    pub fn is_block_or_argument_list(&self, open: usize) -> bool {
        let tokens = self.tokens;
        // The code embedded in a string also stands between an `OpenParen` and its mate.
        if tokens.bytes(open) != b"(" {
            return tokens.kind(open) == Kind::OpenBrace;
        }
        match tokens.kind_before(open) {
            Kind::Name => !self.follows_operator_word(open),
            Kind::Keyword(Keyword::Function | Keyword::This | Keyword::Super | Keyword::Import) => true,
            Kind::Greater | Kind::CloseSquare => tokens.touches_previous(open),
            _ => false,
        }
    }

    fn follows_operator_word(&self, at: usize) -> bool {
        self.rules.operator_words.iter().any(|word| word == self.tokens.text(at.wrapping_sub(1)))
    }

    /// Empties a literal, with the code embedded in it.
    fn string(&mut self, start: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_embedding = |at: usize| tokens.kind(at) == Kind::OpenParen && tokens.text(at) != "(";
        let continues_kept_string =
            tokens.kind_before(start) == Kind::CloseParen && is_embedding(tokens.mate(start - 1));
        let mut end = start + 1;
        while is_embedding(end) {
            if self.marks[end] != Mark::Plain {
                return None;
            }
            end = (tokens.after(end) + 1).min(tokens.len());
        }
        if continues_kept_string {
            return None;
        }
        self.out.put(if tokens.text(start).starts_with('`') { "``" } else { "\"\"" }, start..end);
        Some(end)
    }

    /// Shortens an initializer, an import or type arguments to one name.
    fn member_part(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        match tokens.kind(at) {
            Kind::Assign => self.shorten_value(at),
            // Before angle brackets, the word is part of a type and imports nothing.
            Kind::Keyword(Keyword::Import) if tokens.kind(at + 1) != Kind::Less => self.shorten_value(at),
            Kind::Less if tokens.kind_before(at) != Kind::Less && !self.follows_operator_word(at) => {
                let close = tokens.after_angles(at)? - 1;
                self.out.put_token("<", at);
                self.out.put(if tokens.kind(at + 1) == Kind::Label { "'a" } else { "a" }, at + 1..close);
                Some(close)
            }
            _ => None,
        }
    }

    /// Writes the token at `sign`, and one name for the value after it, unless that holds a definition.
    pub fn shorten_value(&mut self, sign: usize) -> Option<usize> {
        let end = self.end_of_initializer(sign + 1)?;
        self.out.put_token(self.tokens.text(sign), sign);
        self.out.fill(" ");
        self.out.put("a", sign + 1..end);
        Some(end)
    }

    /// `None` if it holds a definition.
    fn end_of_initializer(&self, start: usize) -> Option<usize> {
        let tokens = self.tokens;
        let may_be_one_of_several = tokens.kind_before(start) == Kind::Assign;
        let mut at = start;
        loop {
            match tokens.kind(at) {
                Kind::Semicolon | Kind::End => break,
                kind if kind.is_closer() => break,
                Kind::Comma if may_be_one_of_several && self.ends_declarator(at) => break,
                _ if self.marks[at] != Mark::Plain => return None,
                Kind::Less => at = tokens.after_angles(at).unwrap_or(at + 1),
                _ => at = tokens.after(at),
            }
        }
        (at > start).then_some(at)
    }

    /// Tells `a = 1, b = 2` from the comma in `|a, b| a + b`.
    fn ends_declarator(&self, comma: usize) -> bool {
        let tokens = self.tokens;
        tokens.kind(comma + 1) != Kind::Name
            || matches!(
                tokens.kind(comma + 2),
                Kind::Assign
                    | Kind::Comma
                    | Kind::Semicolon
                    | Kind::OpenSquare
                    | Kind::OpenParen
                    | Kind::OpenBrace
                    | Kind::CloseBrace
            )
    }
}
