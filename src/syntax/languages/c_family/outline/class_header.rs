//! What stands between `struct`, `class`, `union` or `enum` and the brace of its members.

use std::ops::Range;

use crate::syntax::language::Keyword;
use crate::syntax::languages::c_family::declarator::{is_decoration, is_macro_like};
use crate::syntax::languages::c_family::made_names::may_make_name;
use crate::syntax::token::{Kind, Tokens};

/// Bounds the search for the brace, in tokens outside brackets.
const LONGEST: usize = 400;

pub struct ClassHeader {
    pub keyword: usize,
    /// With its scope and template arguments.
    pub name: Range<usize>,
    pub bases: Range<usize>,
    pub brace: usize,
}

impl ClassHeader {
    /// `None` where the keyword only refers to a type, as in `struct node *next(void) {`.
    pub fn read(tokens: &Tokens, keyword: usize) -> Option<Self> {
        let mut at = keyword + 1 + usize::from(tokens.kind(keyword + 1) == Kind::Keyword(Keyword::Class));
        at += usize::from(is_wrapped(tokens, keyword));
        let mut name = 0..0;
        while at < keyword + LONGEST {
            let (text, is_call) = (tokens.text(at), tokens.kind(at + 1) == Kind::OpenParen);
            match tokens.kind(at) {
                Kind::OpenBrace if tokens.mate(at) > at => return Some(Self { keyword, name, bases: 0..0, brace: at }),
                Kind::Colon => {
                    let ends = |&at: &usize| {
                        matches!(tokens.kind(at), Kind::OpenBrace | Kind::Semicolon) || tokens.kind(at).is_closer()
                    };
                    let brace = tokens.top_level(at..tokens.len()).take(LONGEST).find(ends)?;
                    return (tokens.mate(brace) > brace).then_some(Self { keyword, name, bases: at..brace, brace });
                }
                // It stays the name unless another follows.
                Kind::Name
                    if (name.is_empty() || is_decoration(tokens.text(name.start)) && is_macro_like(text))
                        && may_make_name(tokens, at) =>
                {
                    name = at..tokens.after(at + 1);
                    at = name.end - 1;
                }
                // Before the name, any other call is an attribute.
                kind if kind.is_word() && is_call && name_is_open(tokens, &name, at) => at = tokens.after(at + 1) - 1,
                Kind::OpenSquare if tokens.kind(at + 1) == Kind::OpenSquare => at = tokens.mate(at),
                Kind::Name if !name.is_empty() && matches!(text, "final" | "sealed") => {}
                Kind::Name if tokens.kind_before(at) == Kind::Scope => name.end = at + 1,
                Kind::Name if name.is_empty() || may_be_attribute(tokens, &name) => name = at..at + 1,
                Kind::Name if is_decoration(text) => {}
                Kind::Scope if name.is_empty() => name = at..at + 1,
                Kind::Scope => {}
                Kind::Less if !name.is_empty() => {
                    name.end = tokens.after_angles(at)?;
                    at = name.end - 1;
                }
                _ => return None,
            }
            at += 1;
        }
        None
    }

    pub fn simple_name<'t>(&self, tokens: &Tokens<'t>) -> &'t str {
        let before_arguments = self.name.clone().take_while(|&at| tokens.kind(at) != Kind::Less);
        before_arguments.last().map_or("", |at| tokens.text(at))
    }
}

/// Whether a macro holds the keyword, as in `ALIGNED(class) Name {`.
pub fn is_wrapped(tokens: &Tokens, keyword: usize) -> bool {
    tokens.kind(keyword) == Kind::Keyword(Keyword::Class)
        && tokens.kind_before(keyword) == Kind::OpenParen
        && tokens.kind(keyword + 1) == Kind::CloseParen
}

/// Whether the call at `call` comes before the class's name. `struct TAG make(void) {` is a function.
fn name_is_open(tokens: &Tokens, name: &Range<usize>, call: usize) -> bool {
    name.is_empty() || may_be_attribute(tokens, name) && tokens.kind(tokens.after(call + 1)) == Kind::Name
}

fn may_be_attribute(tokens: &Tokens, name: &Range<usize>) -> bool {
    is_decoration(tokens.text(name.start)) || tokens.kind(name.start + 1) == Kind::OpenParen
}
