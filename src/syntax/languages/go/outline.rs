//! Cuts Go's outline into statements that parse alone. With stand-ins for names, few shapes remain.

use super::Go;
use crate::syntax::language::Keyword;
use crate::syntax::outline::{BraceHooks, Writer};
use crate::syntax::token::{Kind, Tokens};

impl BraceHooks for Go {
    fn write_file(&self, writer: &mut Writer) {
        let mut cuts = Cuts::default();
        writer.write_with_cuts(|writer, at| cuts.before_token(writer, at));
    }

    fn stand_in(&self, writer: &mut Writer, at: usize) -> Option<usize> {
        generic_method(writer, at).or_else(|| writer.placeholder(at))
    }

    /// A conversion such as `[]byte(text)` needs its operand.
    fn can_be_emptied(&self, writer: &Writer, open: usize) -> bool {
        let tokens = writer.tokens;
        let is_conversion = tokens.kind(open) == Kind::OpenParen
            && tokens.kind_before(open) == Kind::Name
            && tokens.kind_before(open - 1) == Kind::CloseSquare
            && tokens.touches_previous(open - 1);
        !is_conversion && writer.is_block_or_argument_list(open)
    }
}

/// Where the writer stands among the statements.
#[derive(Default)]
struct Cuts {
    /// The bracket of the group of declarations that is being taken apart.
    group: Option<usize>,
    /// Likewise the brace of a struct or an interface.
    members: Option<usize>,
}

impl Cuts {
    /// Cuts before each top-level statement, and writes `const (a; b)` as one statement for each entry. Returns the
    /// next token to write if this one needs nothing more.
    fn before_token(&mut self, writer: &mut Writer, at: usize) -> Option<usize> {
        let tokens = writer.tokens;
        let previous = tokens.kind_before(at);
        let ends_operand = previous.is_closer()
            || matches!(previous, Kind::Name | Kind::Integer | Kind::Float | Kind::String | Kind::Char)
            || matches!(previous, Kind::Semicolon | Kind::Keyword(Keyword::Boolean | Keyword::Null));
        let follows_statement = tokens.starts_line(at) && ends_operand;
        if let Some(brace) = self.members {
            return self.before_member_token(writer, brace, at, follows_statement || previous == Kind::Semicolon);
        }
        match self.group {
            Some(open) if at == tokens.mate(open) => {
                self.group = None;
                return Some(at + 1);
            }
            Some(open) if at == open + 1 || follows_statement || previous == Kind::Semicolon => {
                writer.out.cut();
                writer.out.fill(tokens.text(open - 1));
                writer.out.fill(" ");
            }
            None if follows_statement && matches!(tokens.text(at), "const" | "func" | "import" | "type" | "var") => {
                let opens_group = tokens.kind(at + 1) == Kind::OpenParen && tokens.mate(at + 1) > at + 1;
                if tokens.kind(at) == Kind::Keyword(Keyword::Let) && opens_group {
                    self.group = Some(at + 1);
                    return Some(at + 2);
                }
                writer.out.cut();
            }
            None if opens_members(tokens, at) => {
                writer.out.put_emptied(tokens, at);
                self.members = Some(at);
                return Some(at + 1);
            }
            _ => writer.separate(at),
        }
        None
    }

    /// The type was written as empty, and each member follows in a type that stands for no token. Definitions nest by
    /// their tokens, so the result is the same.
    fn before_member_token(&mut self, writer: &mut Writer, brace: usize, at: usize, is_next: bool) -> Option<usize> {
        let tokens = writer.tokens;
        if at == tokens.mate(brace) {
            writer.out.fill("}");
            self.members = None;
            return Some(at + 1);
        }
        if at == brace + 1 || is_next {
            writer.out.fill(if at == brace + 1 { "" } else { "}" });
            writer.out.cut();
            ["type a ", tokens.text(brace - 1), "{"].into_iter().for_each(|text| writer.out.fill(text));
        } else {
            writer.separate(at);
        }
        None
    }
}

/// Whether this is the brace of `type Name struct {` or `type Name interface {`, with something inside.
fn opens_members(tokens: &Tokens, at: usize) -> bool {
    tokens.kind(at) == Kind::OpenBrace
        && tokens.mate(at) > at + 1
        && matches!(tokens.text(at.wrapping_sub(1)), "struct" | "interface")
        && tokens.kind(at.wrapping_sub(2)) == Kind::Name
        && tokens.text(at.wrapping_sub(3)) == "type"
}

/// Leaves out the type parameters of `func (l List[T]) Map[U any](...)`.
fn generic_method(writer: &mut Writer, at: usize) -> Option<usize> {
    let tokens = writer.tokens;
    let is_generic_method = tokens.kind(at) == Kind::OpenSquare
        && tokens.kind_before(at) == Kind::Name
        && tokens.kind_before(at - 1) == Kind::CloseParen
        && tokens.kind_before(tokens.mate(at - 2)) == Kind::Keyword(Keyword::Function)
        && tokens.kind(tokens.after(at)) == Kind::OpenParen;
    is_generic_method.then(|| tokens.after(at))
}
