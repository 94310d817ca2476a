//! Tokens with matched brackets: what the outline, the definitions and the references are all read from.

use std::ops::Range;

use crate::syntax::language::Keyword;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Keyword(Keyword),
    Integer,
    Float,
    /// A whole literal or, where code is interpolated, each piece of text around it. The code itself stands
    /// between an `OpenParen` and a `CloseParen` that cover its delimiters. Regular expressions and markup text too.
    String,
    Char,
    /// A name after a lone quote, such as the lifetime `'a`.
    Label,
    OpenParen,
    CloseParen,
    OpenSquare,
    CloseSquare,
    OpenBrace,
    CloseBrace,
    Comma,
    Semicolon,
    Colon,
    /// `::`
    Scope,
    /// `.` and `?.`
    Dot,
    /// `->`
    Arrow,
    /// `=>`
    FatArrow,
    /// `<-`
    LeftArrow,
    /// `=`
    Assign,
    /// `:=`
    Define,
    /// `<` and `>` always stand alone, as they may be brackets; `<=` and `>=` are a `Comparison`.
    Less,
    Greater,
    /// `==`, `!=`, `===`, `!==`, `<=` and `>=`
    Comparison,
    /// `&&` and `||`
    Logical,
    /// Each `*` stands alone.
    Star,
    Ampersand,
    Pipe,
    Bang,
    Question,
    At,
    Hash,
    /// `...`
    Ellipsis,
    /// Any other operator, such as `+`, `+=`, `++`, `..` or `??`.
    Operator,
    /// What lies past either end of the file.
    End,
}

impl Kind {
    pub fn is_opener(self) -> bool {
        matches!(self, Self::OpenParen | Self::OpenSquare | Self::OpenBrace)
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Self::CloseParen | Self::CloseSquare | Self::CloseBrace)
    }

    pub fn is_word(self) -> bool {
        matches!(self, Self::Name | Self::Keyword(_))
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub line: u32,
    /// For a bracket, the index of its partner. For any other token, and a bracket without one, its own index.
    pub mate: u32,
    pub kind: Kind,
    /// No other token ends on the line where this one starts. A backslash joins two lines.
    pub starts_line: bool,
}

/// A file's code without comments and preprocessor directives. Brackets nest properly: those that would not have
/// no mate.
#[derive(Debug)]
pub struct Tokens<'t> {
    pub text: &'t str,
    pub list: Vec<Token>,
    /// The most brackets that are open at once.
    pub deepest: usize,
    /// Whether the language writes type arguments between `<` and `>`.
    pub has_angle_brackets: bool,
}

impl<'t> Tokens<'t> {
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// `End` outside the file, so `kind(at.wrapping_sub(1))` is safe too.
    #[inline]
    pub fn kind(&self, at: usize) -> Kind {
        self.list.get(at).map_or(Kind::End, |token| token.kind)
    }

    #[inline]
    pub fn kind_before(&self, at: usize) -> Kind {
        self.kind(at.wrapping_sub(1))
    }

    /// Empty outside the file.
    #[inline]
    pub fn text(&self, at: usize) -> &'t str {
        self.list.get(at).and_then(|token| self.text.get(token.start as usize..token.end as usize)).unwrap_or("")
    }

    #[inline]
    pub fn line(&self, at: usize) -> u32 {
        self.list.get(at).or(self.list.last()).map_or(1, |token| token.line)
    }

    /// The line of the token's last character, which differs from `line` for a long string.
    pub fn end_line(&self, at: usize) -> u32 {
        self.line(at) + memchr::memchr_iter(b'\n', self.text(at).as_bytes()).count() as u32
    }

    #[inline]
    pub fn starts_line(&self, at: usize) -> bool {
        self.list.get(at).is_none_or(|token| token.starts_line)
    }

    #[inline]
    pub fn mate(&self, at: usize) -> usize {
        self.list.get(at).map_or(at, |token| token.mate as usize)
    }

    /// The index after the token, or after the whole bracket group that it opens.
    #[inline]
    pub fn after(&self, at: usize) -> usize {
        self.mate(at).max(at) + 1
    }

    /// The tokens between the bracket at `open` and its mate.
    pub fn inside(&self, open: usize) -> Range<usize> {
        open + 1..self.mate(open).max(open + 1)
    }

    /// The indices in `range`, stepping over the contents and closer of each bracket group.
    pub fn top_level(&self, range: Range<usize>) -> impl Iterator<Item = usize> + '_ {
        let end = range.end.min(self.len());
        std::iter::successors(Some(range.start), |&at| Some(self.after(at))).take_while(move |&at| at < end)
    }

    /// The text of a string literal that holds no code, without its quotes.
    pub fn plain_string(&self, at: usize) -> Option<&'t str> {
        let text = if self.kind(at) == Kind::String { self.text(at) } else { "" };
        ['"', '\'', '`'].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote))
    }

    /// The name in the `["name"]` that opens at `open`.
    pub fn string_key(&self, open: usize) -> Option<&'t str> {
        let holds_one_token = self.kind(open) == Kind::OpenSquare && self.mate(open) == open + 2;
        if holds_one_token { self.plain_string(open + 1).filter(|key| !key.is_empty()) } else { None }
    }

    /// The index after the `>` that closes the `<` at `open`, if what lies between could be type arguments.
    pub fn after_angles(&self, open: usize) -> Option<usize> {
        // Bounds the search, which a long run of comparisons would make quadratic.
        const LONGEST: usize = 512;
        let mut depth = 0;
        for at in self.top_level(open..self.len()).take(LONGEST) {
            match self.kind(at) {
                Kind::Less => depth += 1,
                Kind::Greater if depth == 1 => return Some(at + 1),
                Kind::Greater => depth -= 1,
                Kind::Semicolon => return None,
                kind if kind.is_closer() => return None,
                _ => {}
            }
        }
        None
    }

    /// A `<` after a number is a comparison, and so is the one in a default such as `a = b < c`.
    fn may_open_angles(&self, at: usize) -> bool {
        let is_comparison = || {
            matches!(self.kind_before(at), Kind::Integer | Kind::Float)
                || (!self.touches_previous(at)
                    && !self.touches_previous(at + 1)
                    && !self.starts_line(at + 1)
                    && self.text(at.wrapping_sub(1)).starts_with(char::is_lowercase)
                    && self.kind_before(at.wrapping_sub(1)) == Kind::Assign)
        };
        self.kind(at) == Kind::Less && self.has_angle_brackets && !is_comparison()
    }

    /// Splits `range` at the commas that stand outside brackets, angle brackets included.
    pub fn split_at_commas(&self, range: Range<usize>) -> impl Iterator<Item = Range<usize>> + '_ {
        let mut at = range.start;
        std::iter::from_fn(move || {
            let (start, mut is_in_lambda) = (at, false);
            while at < range.end && (self.kind(at) != Kind::Comma || is_in_lambda) {
                // The parameters of Python's `lambda a, b: c` have no brackets.
                match self.kind(at) {
                    Kind::Keyword(Keyword::Lambda) => is_in_lambda = self.text(at) == "lambda",
                    Kind::Colon => is_in_lambda = false,
                    _ => {}
                }
                let angles = self.may_open_angles(at).then(|| self.after_angles(at)).flatten();
                at = angles.filter(|&end| end <= range.end).unwrap_or_else(|| self.after(at));
            }
            let part = start..at.min(range.end);
            at += 1;
            (start < range.end).then_some(part)
        })
    }

    /// The same as `text`, without the cost of checking character boundaries.
    #[inline]
    pub fn bytes(&self, at: usize) -> &'t [u8] {
        self.list.get(at).map_or(&[], |token| &self.text.as_bytes()[token.start as usize..token.end as usize])
    }

    /// Whether nothing, not even a space, stands between this token and the one before it.
    #[inline]
    pub fn touches_previous(&self, at: usize) -> bool {
        at > 0 && at < self.len() && self.list[at - 1].end == self.list[at].start
    }

    /// The file's lines, each with those that its brackets span.
    pub fn logical_lines(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        let mut start = 0;
        let ends = self.top_level(0..self.len()).skip(1).filter(|&at| self.list[at].starts_line);
        ends.chain([self.len()]).map(move |end| std::mem::replace(&mut start, end)..end).filter(|line| !line.is_empty())
    }

    /// The width of `indentation`, with tab stops 8 apart. A form feed starts the count anew.
    pub fn column(&self, at: usize) -> usize {
        self.indentation(at).bytes().fold(0, |column, byte| match byte {
            b'\t' => column / 8 * 8 + 8,
            b' ' => column + 1,
            _ => 0,
        })
    }

    /// The white space from the start of the token's line to its first other character.
    pub fn indentation(&self, at: usize) -> &'t str {
        let start = self.list.get(at).map_or(0, |token| token.start as usize);
        let line_start = memchr::memrchr(b'\n', &self.text.as_bytes()[..start]).map_or(0, |newline| newline + 1);
        let line = &self.text[line_start..start];
        &line[..line.len() - line.trim_start_matches([' ', '\t', '\x0c']).len()]
    }
}
