//! Finds where one C or C++ statement outside a function ends, and what its parts are.

mod declaration;
mod function;
mod macros;

use std::ops::Range;

use super::class_header::{ClassHeader, is_wrapped};
use super::{modules, qt};
use crate::syntax::language::Keyword;
use crate::syntax::languages::c_family::declarator;
use crate::syntax::token::{Kind, Tokens};
use function::CallLike;

pub struct Statement {
    pub tokens: Range<usize>,
    pub form: Form,
}

pub enum Form {
    /// Nothing that is defined here: a macro call, an assertion, a forward declaration.
    Nothing,
    /// `public:`
    Section,
    Using,
    Alias {
        name: usize,
        value: Range<usize>,
    },
    /// `extern "C" {` or `export {`
    Linkage {
        brace: usize,
    },
    Namespace {
        name: Range<usize>,
        brace: usize,
    },
    Function {
        declarator: Range<usize>,
        brace: usize,
    },
    Declaration {
        is_typedef: bool,
        class: Option<ClassHeader>,
        declarators: Vec<Range<usize>>,
    },
}

struct StatementReader<'a> {
    tokens: &'a Tokens<'a>,
    range: Range<usize>,
    class_name: Option<&'a str>,
    /// Where the type starts, after any `template <...>`, or where it ends if it is a class with its members.
    type_start: usize,
    is_typedef: bool,
    is_friend: bool,
    class: Option<ClassHeader>,
    /// The name with brackets that is most likely the declared function, of those read so far.
    call: Option<CallLike>,
    /// The closing bracket of a macro around the whole header.
    wrapper_end: Option<usize>,
}

impl Statement {
    /// Reads the statement at the start of `range`.
    pub fn read(tokens: &Tokens, range: Range<usize>, class_name: Option<&str>) -> Self {
        if class_name.is_none()
            && let Some(statement) = modules::statement(tokens, range.clone())
        {
            return statement;
        }
        let type_start = range.start;
        let reader = StatementReader {
            tokens,
            range,
            class_name,
            type_start,
            is_typedef: false,
            is_friend: false,
            class: None,
            call: None,
            wrapper_end: None,
        };
        reader.label().or_else(|| reader.statement_macro()).unwrap_or_else(|| reader.read())
    }
}

impl StatementReader<'_> {
    fn ending_at(&self, end: usize, form: Form) -> Statement {
        Statement { tokens: self.range.start..end.min(self.range.end), form }
    }

    fn label(&self) -> Option<Statement> {
        let (tokens, start) = (self.tokens, self.range.start);
        match colon_of_section(tokens, start) {
            Some(colon) => Some(self.ending_at(colon + 1, Form::Section)),
            None if (tokens.kind(start), tokens.kind(start + 1)) == (Kind::Name, Kind::Colon) => {
                Some(self.ending_at(start + 2, Form::Nothing))
            }
            None => None,
        }
    }

    fn read(mut self) -> Statement {
        let tokens = self.tokens;
        let mut at = self.range.start;
        while at < self.range.end {
            at = match (tokens.kind(at), tokens.text(at)) {
                (Kind::CloseParen, _) if self.wrapper_end == Some(at) => at + 1,
                (Kind::Semicolon, _) => return self.old_style_function(at).unwrap_or_else(|| self.declaration(at)),
                (Kind::Assign | Kind::Comma, _) => return self.declaration(at),
                (Kind::OpenBrace, _) => return self.at_brace(at),
                (kind, _) if kind.is_closer() => return self.ending_at(at + 1, Form::Nothing),
                (Kind::Colon | Kind::Arrow, _) | (Kind::Keyword(_), "requires" | "try") if self.call.is_some() => {
                    return self.after_parameters(at);
                }
                // The braces of `requires (T t) { ... }` are no body.
                (Kind::Keyword(_), "requires")
                    if tokens.text(tokens.after(at + 1)) == "{" && tokens.text(at + 1) == "(" =>
                {
                    tokens.after(tokens.after(at + 1))
                }
                (Kind::Keyword(_), "requires") if tokens.kind(at + 1) == Kind::OpenBrace => tokens.after(at + 1),
                (Kind::Colon, _) => return self.declaration(at),
                // Whatever stands before a label without a semicolon was macros.
                _ if self.class_name.is_some() && self.opens_section(at) => {
                    return self.ending_at(at, Form::Nothing);
                }
                (Kind::Keyword(Keyword::Import), _) => return self.using(at),
                (Kind::Keyword(_), "namespace") => return self.namespace(at),
                (Kind::Keyword(_), "static_assert" | "_Static_assert") => {
                    return self.ending_at(self.end_from(at), Form::Nothing);
                }
                (Kind::Keyword(_), "template") => {
                    let end = if tokens.kind(at + 1) == Kind::Less { tokens.after_angles(at + 1) } else { None };
                    match end {
                        Some(end) => self.start_type_at(end),
                        // `template class List<int>;` and `extern template ...` only instantiate.
                        None if at <= self.type_start + 1 => return self.ending_at(self.end_from(at), Form::Nothing),
                        None => at + 1,
                    }
                }
                (Kind::Keyword(_), "operator") => self.operator(at),
                (Kind::Keyword(Keyword::Class), _) if self.class.is_none() => self.class(at),
                (Kind::OpenParen, _) if self.class.is_none() && is_wrapped(tokens, at + 1) => {
                    self.class(at + 1).max(at + 3)
                }
                (Kind::Less, _) => tokens.after_angles(at).unwrap_or(at + 1),
                (Kind::OpenParen, _) => self.parentheses(at),
                (kind, text) => {
                    self.is_typedef |= text == "typedef";
                    self.is_friend |= text == "friend" && kind != Kind::Name;
                    tokens.after(at)
                }
            };
        }
        self.ending_at(at, Form::Nothing)
    }

    /// A name before a colon may also be a bit field's, unless it starts its line.
    fn opens_section(&self, at: usize) -> bool {
        let tokens = self.tokens;
        (tokens.kind(at) != Kind::Name || tokens.starts_line(at)) && colon_of_section(tokens, at).is_some()
    }

    fn start_type_at(&mut self, at: usize) -> usize {
        (self.type_start, self.call) = (at, None);
        at
    }

    /// The index after the next semicolon.
    fn end_from(&self, from: usize) -> usize {
        let semicolon = self.tokens.top_level(from..self.range.end).find(|&at| self.tokens.kind(at) == Kind::Semicolon);
        semicolon.map_or(self.range.end, |at| at + 1)
    }

    fn using(&self, keyword: usize) -> Statement {
        let end = self.end_from(keyword);
        let assign = self.tokens.top_level(keyword..end).find(|&at| self.tokens.kind(at) == Kind::Assign);
        self.ending_at(
            end,
            assign.map_or(Form::Using, |assign| Form::Alias { name: keyword + 1, value: assign + 1..end - 1 }),
        )
    }

    fn namespace(&self, keyword: usize) -> Statement {
        let tokens = self.tokens;
        let stop = tokens
            .top_level(keyword..self.range.end)
            .find(|&at| matches!(tokens.kind(at), Kind::OpenBrace | Kind::Semicolon));
        let Some(brace) = stop.filter(|&at| tokens.kind(at) == Kind::OpenBrace) else {
            return self.ending_at(self.end_from(keyword), Form::Using);
        };
        let name = keyword + 1..declarator::end_of_name(tokens, keyword + 1).min(brace);
        self.ending_at(tokens.after(brace), Form::Namespace { name, brace })
    }

    fn class(&mut self, keyword: usize) -> usize {
        let Some(header) = ClassHeader::read(self.tokens, keyword) else { return keyword + 1 };
        let end = self.tokens.after(header.brace);
        self.class = Some(header);
        self.start_type_at(end)
    }

    /// Goes back from a name's last word over its scopes.
    fn start_of_name(&self, mut at: usize) -> usize {
        let tokens = self.tokens;
        at -= usize::from(at > self.type_start && tokens.text(at - 1) == "~");
        while at > self.type_start + 1 && tokens.kind(at - 1) == Kind::Scope {
            match self.before_angles(at - 2) {
                scope if tokens.kind(scope) == Kind::Name => at = scope,
                _ => return at - 1,
            }
        }
        at
    }

    /// The name before the template arguments that end at `last`, or else `last`.
    fn before_angles(&self, last: usize) -> usize {
        let tokens = self.tokens;
        let opens = |&at: &usize| tokens.kind(at) == Kind::Less && tokens.after_angles(at) == Some(last + 1);
        let open =
            (tokens.kind(last) == Kind::Greater).then(|| (self.type_start + 1..last).rev().find(opens)).flatten();
        open.map_or(last, |open| open - 1)
    }

    /// Whether a type stands between `type_start` and `end`.
    fn has_type_before(&self, end: usize) -> bool {
        self.class.is_some() || declarator::has_type(self.tokens, self.type_start..end)
    }
}

/// The colon of the `public:`, `private slots:` or `signals:` at `at`.
fn colon_of_section(tokens: &Tokens, at: usize) -> Option<usize> {
    let colon = match (tokens.kind(at), tokens.text(at)) {
        (Kind::Keyword(_), "public" | "protected" | "private") => {
            at + 1 + usize::from(tokens.kind(at + 1) == Kind::Name)
        }
        (Kind::Name, word) if qt::is_signals_label(word) => at + 1,
        _ => return None,
    };
    (tokens.kind(colon) == Kind::Colon).then_some(colon)
}
