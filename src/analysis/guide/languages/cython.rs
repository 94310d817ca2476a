//! What guides for Cython add to those for Python.

use std::ops::Range;

use crate::analysis::guide::hooks::{Block, ReceiverBlock};
use crate::analysis::guide::item::Item;
use crate::base::{DefinitionKind, Traits};
use crate::syntax::members_of_cdef_blocks;
use crate::syntax::token::{Kind, Tokens};

/// A line under `cdef:` or `cdef extern from "a.h":` is valid only under that header.
pub fn cdef_blocks(tokens: &Tokens) -> Vec<ReceiverBlock> {
    members_of_cdef_blocks(tokens).into_iter().map(|(header, members)| ReceiverBlock { header, members }).collect()
}

/// The colon of `ctypedef fused number:`.
pub fn colon_of_fused_type(item: Item) -> Option<usize> {
    let colon = item.shape().name.end;
    (item.kind() == DefinitionKind::Type && item.tokens().kind(colon) == Kind::Colon).then_some(colon)
}

/// The alternatives of a fused type, each on its line.
pub fn alternatives(item: Item, spell: &dyn Fn(Range<usize>) -> String) -> Option<String> {
    let (tokens, end) = (item.tokens(), item.shape().whole.end);
    let lines = tokens.top_level(colon_of_fused_type(item)? + 1..end).filter(|&at| tokens.starts_line(at));
    let starts: Vec<_> = lines.chain([end]).collect();
    Some(starts.windows(2).fold(":".to_owned(), |text, line| text + "\n    " + &spell(line[0]..line[1])))
}

/// Its type stands before its name, so it needs no value. The value of a `DEF` must stay.
pub fn is_c_variable(item: Item) -> bool {
    let (shape, is_variable) = (item.shape(), item.kind() == DefinitionKind::Variable);
    let has_prefix = shape.whole.start < shape.name.start && item.tokens().text(shape.whole.start) != "DEF";
    is_variable && has_prefix && !item.has(Traits::ENUM_MEMBER)
}

/// The items of an enum without a name belong to the scope around that enum.
pub fn enum_around(parent_signature: Option<&str>) -> Option<Block> {
    let start = match parent_signature {
        Some(signature) if signature.split(' ').any(|word| word == "enum") => return None,
        Some(_) => "enum:",
        None => "cdef enum:",
    };
    Some(Block { start: start.into(), end: String::new() })
}
