//! What Cython adds to Python: declarations in the manner of C, casts, and a few statements.
//!
//! `declarator` and `statement` read one line, and `lines` tells which reading each line of a file gets.

mod declarator;
mod lines;
pub(super) mod malformed;
pub(super) mod outline;
pub(super) mod references;
mod statement;

use std::ops::Range;

use crate::base::{Definition, DefinitionKind, Traits};
use crate::syntax::Shape;
use crate::syntax::fingerprint::Builder;
use crate::syntax::token::{Kind, Tokens};
use lines::lines;
use statement::Statement;

/// Bounds the search in a header, which thousands of prototypes may share.
const MOST_WORDS: usize = 256;

/// Each line that takes its `cdef` from a block such as `cdef extern from "a.h":`, after the header of that block.
pub fn members_of_cdef_blocks(tokens: &Tokens) -> Vec<(Range<usize>, Range<usize>)> {
    lines(tokens).filter_map(|line| Some((line.block?, line.tokens))).collect()
}

/// The words of a definition's header before its name, without what stands in brackets.
fn words_before_name<'t>(tokens: &'t Tokens, shape: &Shape) -> impl Iterator<Item = &'t str> {
    tokens.top_level(shape.whole.start..shape.name.start).take(MOST_WORDS).map(|at| tokens.text(at))
}

pub(super) fn add_traits(tokens: &Tokens, shape: &Shape, definition: &mut Definition) {
    let has = |wanted| words_before_name(tokens, shape).any(|word| word == wanted);
    match definition.kind {
        DefinitionKind::Class => {
            // An extension type may have a part in a `.pxd` file.
            definition.traits.set(Traits::PARTIAL, has("cdef") && has("class") && !has("enum"));
            definition.traits.set(Traits::UNSCOPED_ENUM, has("enum") && !has("class") && !has("struct"));
        }
        DefinitionKind::Function | DefinitionKind::Declaration => {
            definition.traits.set(Traits::HIDDEN_FROM_PYTHON, !has("def") && !has("cpdef"));
        }
        _ => {}
    }
}

/// Counts as code the directives, and the string at the top of an `extern` block, which is C code and no docstring.
pub(super) fn mark_orders_to_compiler(builder: &mut Builder) {
    let tokens = builder.tokens;
    for line in lines(tokens).filter(|line| matches!(line.statement, Statement::Block { .. })) {
        let strings = (line.tokens.end..).take_while(|&at| tokens.kind(at) == Kind::String);
        strings.for_each(|at| builder.notes[at].is_ignored = false);
    }
    for tool in ["cython", "distutils"] {
        for (line, _) in builder.comments_with(tool) {
            let comment = tokens.text[line.clone()].trim_start().trim_start_matches('#').trim_start();
            if comment.strip_prefix(tool).is_some_and(|rest| rest.trim_start().starts_with(':')) {
                builder.keep_lines(line);
            }
        }
    }
}
