//! Joins the chosen tokens of a signature with spaces and line breaks.

use super::item::Item;
use crate::syntax::token::Kind;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    OneLine,
    LinePerParameter,
}

/// A token, or the placeholder for the value that starts at that token.
#[derive(Clone, Copy)]
pub struct Piece {
    pub at: usize,
    form: Form,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Form {
    Token,
    Placeholder,
    /// The placeholder for a string. It is a string itself, as an attribute may take nothing else.
    HiddenText,
}

impl Piece {
    pub fn token(at: usize) -> Self {
        Self { at, form: Form::Token }
    }

    pub fn placeholder(at: usize) -> Self {
        Self { at, form: Form::Placeholder }
    }

    pub fn hidden_text(at: usize) -> Self {
        Self { at, form: Form::HiddenText }
    }
}

pub fn join(item: Item, pieces: &[Piece], layout: Layout) -> String {
    let mut line = Line { item, layout, text: String::new(), open: Vec::new(), angles: 0, is_in_attribute: false };
    for (index, &piece) in pieces.iter().enumerate() {
        if index > 0 {
            line.separate(pieces[index - 1], piece);
        }
        line.push(piece);
    }
    line.text
}

struct Line<'p> {
    item: Item<'p>,
    layout: Layout,
    text: String,
    /// The brackets that are open, and how many `<` are.
    open: Vec<usize>,
    angles: usize,
    /// The current line of the source starts with a decorator or an attribute.
    is_in_attribute: bool,
}

impl Line<'_> {
    fn kind(&self, piece: Piece) -> Kind {
        if piece.form == Form::Placeholder { Kind::Name } else { self.item.tokens().kind(piece.at) }
    }

    fn separate(&mut self, last: Piece, next: Piece) {
        let (tokens, shape) = (self.item.tokens(), self.item.shape());
        let (before, after, starts_line) = (self.kind(last), self.kind(next), tokens.starts_line(next.at));
        let ends_attribute = starts_line && self.open.is_empty() && self.is_in_attribute && next.at <= shape.name.start;
        let follows_trailing_comma = starts_line && before == Kind::Comma && after == Kind::CloseParen;
        let is_in_parameters = matches!(self.open[..], [list] if shape.parameters.contains(&list)) && self.angles == 0;
        let starts_parameter =
            is_in_parameters && !after.is_closer() && (before == Kind::Comma || self.open == [last.at]);
        let needs_no_space = tokens.touches_previous(next.at)
            || matches!(before, Kind::OpenParen | Kind::OpenSquare)
            || matches!(after, Kind::CloseParen | Kind::CloseSquare | Kind::Comma);

        if ends_attribute {
            self.text.push('\n');
        } else if follows_trailing_comma {
            self.text.pop();
        } else if starts_parameter && self.layout == Layout::LinePerParameter {
            self.text.push_str("\n    ");
        } else if starts_line && self.line_break_ends_member(before, after) {
            self.text.push_str("; ");
        } else if !needs_no_space || before.is_word() && after.is_word() {
            self.text.push(' ');
        }
    }

    fn push(&mut self, piece: Piece) {
        let (tokens, kind) = (self.item.tokens(), self.kind(piece));
        let text = match piece.form {
            Form::Token => tokens.text(piece.at),
            Form::Placeholder => &self.item.rules().placeholder,
            Form::HiddenText => "\"...\"",
        };
        if self.text.is_empty() || tokens.starts_line(piece.at) && self.open.is_empty() {
            self.is_in_attribute = matches!(kind, Kind::At | Kind::Hash) || text == "#[";
        }
        match kind {
            Kind::Less => self.angles += 1,
            Kind::Greater => self.angles = self.angles.saturating_sub(1),
            _ if kind.is_opener() => self.open.push(piece.at),
            _ if kind.is_closer() => _ = self.open.pop(),
            _ => {}
        }
        self.text.push_str(&text.replace("\r\n", "\n"));
    }

    /// Whether a line break between tokens of these kinds separates two members in the braces of a type.
    fn line_break_ends_member(&self, before: Kind, after: Kind) -> bool {
        let is_in_braces = self.open.last().is_some_and(|&open| self.item.tokens().kind(open) == Kind::OpenBrace);
        let can_end =
            before.is_word() || before.is_closer() || matches!(before, Kind::String | Kind::Integer | Kind::Greater);
        let can_start =
            after.is_word() || matches!(after, Kind::String | Kind::OpenSquare | Kind::OpenParen | Kind::Star);
        self.item.rules().line_breaks_end_members && is_in_braces && can_end && can_start
    }
}
