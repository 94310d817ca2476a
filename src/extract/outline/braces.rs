//! Outlines of languages whose blocks stand between braces.

use super::Outline;
use super::marks::{self, Mark};
use crate::extract::token::{Kind, Tokens};
use crate::language::{Keyword, OutlineRules};

pub fn outline(rules: &OutlineRules, tokens: &Tokens) -> Outline {
    let marks = marks::mark(rules, tokens);
    let mut writer = Writer { rules, tokens, marks, out: Outline::default(), open: Vec::new(), group: None };
    let mut at = 0;
    while at < tokens.len() {
        at = writer.write(at);
    }
    writer.out.fill("\n");
    writer.out
}

struct Writer<'a> {
    rules: &'a OutlineRules,
    tokens: &'a Tokens<'a>,
    marks: Vec<Mark>,
    out: Outline,
    /// The groups being written.
    open: Vec<usize>,
    /// The bracket of the group of declarations that is being taken apart.
    group: Option<usize>,
}

impl Writer<'_> {
    /// Writes the token at `at`, or a stand-in for the stretch that it starts. Returns the next token to write.
    fn write(&mut self, at: usize) -> usize {
        let tokens = self.tokens;
        if self.marks[at] == Mark::Hidden {
            return at + 1;
        }
        if self.rules.statement_openers.is_empty() {
            self.separate(at);
        } else if let Some(next) = self.separate_statements(at) {
            return next;
        }
        let kind = tokens.kind(at);
        let shortened = match kind {
            Kind::String => self.string(at),
            Kind::Name | Kind::Integer | Kind::Float | Kind::Char if !self.rules.statement_openers.is_empty() => {
                self.out.put_token(if kind == Kind::Name { "a" } else { "0" }, at);
                Some(at + 1)
            }
            _ if kind.is_opener() && tokens.mate(at) > at => {
                if self.marks[at] == Mark::Plain && self.is_valid_when_empty(at) {
                    self.out.put_emptied(tokens, at);
                    return tokens.after(at);
                }
                self.open.push(at);
                None
            }
            _ if kind.is_closer() && tokens.mate(at) < at => self.open.pop().and(None),
            Kind::Keyword(_) if self.rules.function_values => self.word_as_name(at),
            _ if self.rules.drops_initializers && self.is_among_members() => self.member_part(at),
            _ => None,
        };
        shortened.unwrap_or_else(|| {
            self.out.put_token(tokens.text(at), at);
            at + 1
        })
    }

    fn separate(&mut self, at: usize) {
        if self.rules.keeps_lines && self.tokens.starts_line(at) {
            self.out.fill(if self.starts_generic_signature(at) { ";\n" } else { "\n" });
            if self.rules.keeps_indentation {
                self.out.fill(self.tokens.indentation(at));
            }
        } else if !self.tokens.touches_previous(at) {
            self.out.fill(" ");
        }
    }

    /// Without a semicolon, the parser takes the `<T>` of `<T>(x: T): T` for arguments of the type on the line above.
    fn starts_generic_signature(&self, at: usize) -> bool {
        let tokens = self.tokens;
        let follows_type = || match tokens.kind_before(at) {
            Kind::Greater | Kind::CloseSquare | Kind::CloseBrace => true,
            Kind::Name | Kind::Keyword(_) => {
                matches!(tokens.kind_before(at - 1), Kind::Colon | Kind::Dot | Kind::Pipe | Kind::Ampersand)
            }
            _ => false,
        };
        tokens.kind(at) == Kind::Less
            && self.rules.function_values
            && follows_type()
            && tokens.after_angles(at).is_some_and(|end| tokens.kind(end) == Kind::OpenParen)
    }

    /// Cuts before each top-level statement, and writes `const (a; b)` as one statement for each entry. Returns the
    /// next token to write if this one is to be left out.
    fn separate_statements(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        if !self.open.is_empty() {
            self.separate(at);
            return None;
        }
        let previous = tokens.kind_before(at);
        let follows_statement = tokens.starts_line(at)
            && (previous.is_closer()
                || matches!(
                    previous,
                    Kind::Name
                        | Kind::Integer
                        | Kind::Float
                        | Kind::String
                        | Kind::Char
                        | Kind::Semicolon
                        | Kind::Keyword(Keyword::Boolean | Keyword::Null)
                ));
        match self.group {
            Some(open) if at == tokens.mate(open) => {
                self.group = None;
                return Some(at + 1);
            }
            Some(open) if at == open + 1 || follows_statement || previous == Kind::Semicolon => {
                self.out.cut();
                self.out.fill(tokens.text(open - 1));
                self.out.fill(" ");
            }
            None if follows_statement && self.rules.statement_openers.iter().any(|word| word == tokens.text(at)) => {
                if tokens.kind(at) == Kind::Keyword(Keyword::Let)
                    && tokens.kind(at + 1) == Kind::OpenParen
                    && tokens.mate(at + 1) > at + 1
                {
                    self.group = Some(at + 1);
                    return Some(at + 2);
                }
                self.out.cut();
            }
            _ => self.separate(at),
        }
        None
    }

    fn is_among_members(&self) -> bool {
        self.open.last().is_none_or(|&open| self.marks[open] == Mark::Container)
    }

    fn is_valid_when_empty(&self, open: usize) -> bool {
        let tokens = self.tokens;
        let previous = tokens.kind_before(open);
        let follows_macro_name =
            self.rules.wrapper_macros && previous == Kind::Bang && tokens.kind_before(open - 1) == Kind::Name;
        match tokens.kind(open) {
            _ if follows_macro_name => true,
            Kind::OpenBrace => !matches!(previous, Kind::Dot | Kind::Keyword(Keyword::For)),
            Kind::OpenSquare => self.rules.function_values && matches!(previous, Kind::Assign | Kind::OpenParen),
            _ if tokens.text(open) != "(" => false,
            _ => match previous {
                // A conversion such as `[]byte(text)` needs its operand.
                Kind::Name
                    if tokens.kind_before(open - 1) == Kind::CloseSquare && tokens.touches_previous(open - 1) =>
                {
                    false
                }
                Kind::Name => !self.rules.operator_words.iter().any(|word| word == tokens.text(open - 1)),
                Kind::Keyword(Keyword::Function | Keyword::This | Keyword::Super) => true,
                Kind::Keyword(Keyword::Import) => !self.rules.function_values,
                Kind::Greater | Kind::CloseSquare => tokens.touches_previous(open),
                _ => self.rules.function_values && tokens.kind(tokens.after(open)) == Kind::FatArrow,
            },
        }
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

    /// The parser cannot read a property called `in` at the start of a line, nor `import("file").Type[]`.
    fn word_as_name(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let end = match (tokens.text(at), tokens.kind(at + 1)) {
            ("in" | "instanceof", Kind::Question | Kind::Colon) => at + 1,
            ("import", Kind::OpenParen) if self.marks[at + 1] == Mark::Plain => tokens.after(at + 1),
            _ => return None,
        };
        self.out.put("a", at..end);
        Some(end)
    }

    /// Shortens an initializer, an import or type arguments to one name.
    fn member_part(&mut self, at: usize) -> Option<usize> {
        let tokens = self.tokens;
        let end = match tokens.kind(at) {
            Kind::Assign => self.end_of_initializer(at + 1)?,
            Kind::Keyword(Keyword::Import) if tokens.kind(at + 1) != Kind::Less => self.end_of_initializer(at + 1)?,
            Kind::Less if tokens.kind_before(at) != Kind::Less => {
                let close = tokens.after_angles(at)? - 1;
                self.out.put_token("<", at);
                self.out.put(if tokens.kind(at + 1) == Kind::Label { "'a" } else { "a" }, at + 1..close);
                return Some(close);
            }
            _ => return None,
        };
        self.out.put_token(tokens.text(at), at);
        self.out.fill(" ");
        self.out.put("a", at + 1..end);
        Some(end)
    }

    /// `None` if it holds a definition.
    fn end_of_initializer(&self, start: usize) -> Option<usize> {
        let tokens = self.tokens;
        let is_import = tokens.kind_before(start) != Kind::Assign;
        let mut at = start;
        loop {
            match tokens.kind(at) {
                Kind::Semicolon | Kind::End => break,
                kind if kind.is_closer() => break,
                Kind::Comma if !is_import && self.ends_declarator(at) => break,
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
